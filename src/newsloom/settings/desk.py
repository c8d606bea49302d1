"""Who may reach the desk, and at what address."""

import re
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, HttpUrl, IPvAnyNetwork

from newsloom.settings.section import Section

_LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


def _origin(text: str) -> str:
    """As a browser writes it in an Origin header."""
    origin = str(HttpUrl(text)).removesuffix("/")
    if not re.fullmatch(r"https?://[^/?#@]+", origin):
        raise ValueError("give only a scheme, a host and a port, as in https://desk.example.org")
    return origin


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+|\[[0-9a-f:.]+\]", text, re.ASCII | re.IGNORECASE):
        raise ValueError("give a host without a scheme or a port, as in desk.example.org")
    return text.lower()


class DeskSettings(Section):
    url: Annotated[str, AfterValidator(_origin)] | None = None
    allowed_hosts: tuple[Annotated[str, AfterValidator(_host)], ...] = ()
    trusted_proxies: tuple[IPvAnyNetwork, ...] = ()
    timezone: ZoneInfo | None = None

    @property
    def hosts(self) -> list[str]:
        """All that a request's Host header may name."""
        public = [re.sub(r":\d+$", "", urlsplit(self.url).netloc)] if self.url else []
        return [*_LOOPBACK_HOSTS, *public, *self.allowed_hosts]

    @property
    def is_public(self) -> bool:
        """Whether other machines are meant to reach the desk, as through a proxy on this one."""
        return bool(self.trusted_proxies) or not set(self.hosts) <= set(_LOOPBACK_HOSTS)
