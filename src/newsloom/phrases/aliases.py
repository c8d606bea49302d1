"""Short names for long ones. All names here are keys: lower case, with no full stops."""

from functools import lru_cache

_LONG_FORMS = {
    "us": "united states",
    "usa": "united states",
    "america": "united states",
    "united states of america": "united states",
    "uk": "united kingdom",
    "britain": "united kingdom",
    "great britain": "united kingdom",
    "un": "united nations",
    "eu": "european union",
    "fed": "federal reserve",
    "gop": "republican party",
}
_LINKING_WORDS = frozenset("of for and the on de la du der für".split())


def long_form(key: str) -> str:
    return _LONG_FORMS.get(key, key)


@lru_cache(maxsize=20_000)
def acronyms(key: str) -> tuple[str, ...]:
    """With and without linking words, since both are in use: "FBI", but "DOJ"."""
    words = key.split()
    if len(words) < 2:
        return ()
    return (
        "".join(word[0] for word in words if word not in _LINKING_WORDS),
        "".join(word[0] for word in words),
    )


def are_one_name(key: str, other: str) -> bool:
    return key in acronyms(other) or other in acronyms(key) or long_form(key) == long_form(other)
