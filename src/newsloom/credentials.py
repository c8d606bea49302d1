"""Keeps the passwords and keys in a source's URL out of all that is shown or stored with items."""

import re

MASK = "***"
# What begins with `@` is a handle.
_LOGIN = re.compile(r"^(?!@)([a-z][a-z0-9+.-]*://)?[^/?#]*@", re.IGNORECASE)
_PARAMETER = re.compile(r"(?<=[?&;])([^=?&;#]+)=([^&;#]+)")
_SECRET_NAME = re.compile(
    r"key(?!word)|token|secret|pass|pwd|auth(?!or)|credential|signature|session"
    r"|^(sig|code|user|login)$",
    re.IGNORECASE,
)
# A UUID, or a long run of letters and digits that no one would choose as a name.
_OPAQUE = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?<![a-z0-9])(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]{20,}",
    re.IGNORECASE,
)
_AFTER_HOST = re.compile(r"(?<![:/])[/?].*")
# A shorter value, as in `user=7`, more likely selects a page than opens it.
_SHORTEST_ECHOED_KEY = 6


def without_login(url: str) -> str:
    """The URL without its `user:password@`."""
    return _LOGIN.sub(r"\1", url)


def display_url(url: str) -> str:
    """The URL without its login, and with whatever looks like a key masked."""
    url = _PARAMETER.sub(_masked, without_login(url))
    return _AFTER_HOST.sub(lambda rest: _OPAQUE.sub(MASK, rest[0]), url)


def has_credentials(url: str) -> bool:
    """Whether the URL has a login, or a parameter that looks like a key."""
    return _PARAMETER.sub(_masked, without_login(url)) != url


def without_credentials_of(source_url: str, link: str) -> str:
    """Private feeds repeat the subscriber's key in their links; this takes it out again."""
    named = [value for name, value in _PARAMETER.findall(source_url) if _SECRET_NAME.search(name)]
    for key in (*named, *(found[0] for found in _OPAQUE.finditer(source_url))):
        if len(key) >= _SHORTEST_ECHOED_KEY:
            echo = rf"[^=?&#]+={re.escape(key)}"
            link = re.sub(rf"(?<=[?&]){echo}&|[?&]{echo}(?=#|$)", "", link)
    # Masking breaks the link, so it takes both signs. One alone may be a blog's id or a user name.
    for key in filter(_OPAQUE.search, named):
        link = link.replace(key, MASK)
    return without_login(link)


def _masked(parameter: re.Match[str]) -> str:
    name, value = parameter.groups()
    secret = _SECRET_NAME.search(name) or _OPAQUE.search(value)
    return f"{name}={MASK if secret else value}"
