"""HTTP requests within limits of time, size, concurrency and reach."""

import asyncio
import os
import socket
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from http.client import responses as status_names
from time import monotonic
from typing import Self, TypeAlias, get_args
from weakref import WeakValueDictionary

import aiohttp
from yarl import URL

from newsloom.collect import guard
from newsloom.collect.errors import SourceError, StalledError, StatusError, UnreachedError
from newsloom.collect.markup import MAX_MEGABYTES
from newsloom.collect.schedule import parse_retry_after
from newsloom.collect.slots import Slots
from newsloom.settings import CollectSettings

# Enough that hundreds of stalled hosts delay no other, within the limit on open files.
_REQUESTS_IN_ALL = 512 if sys.platform == "win32" else min(512, os.sysconf("SC_OPEN_MAX") // 2)
_MAX_REDIRECTS = 8
_REDIRECTS = (301, 302, 303, 307, 308)
_CLOSING = aiohttp.ClientWSTimeout(ws_close=1)

Origin: TypeAlias = tuple[str, str | None, int | None]
Turn: TypeAlias = Callable[[URL], AbstractAsyncContextManager[object]]


def origin_of(url: URL) -> Origin:
    return url.scheme, url.raw_host, url.port


def web_url(address: str, base: URL | None = None) -> URL:
    try:
        url = base.join(URL(address)) if base else URL(address)
        if url.scheme in ("http", "https") and url.host:
            return url
    except ValueError:
        pass
    raise SourceError("The address is not a valid http or https URL.")


@dataclass(frozen=True, slots=True)
class Home:
    """A source's own host: the only one that may be private, and the only one sent its login."""

    url: URL
    network: guard.Network

    def holds(self, url: URL) -> bool:
        return origin_of(url) == origin_of(self.url)

    def network_for(self, url: URL) -> guard.Network:
        return self.network if self.holds(url) else "public"

    def login_for(self, url: URL) -> dict[str, str]:
        user, password = self.url.user or "", self.url.password or ""
        if (user or password) and self.holds(url):
            return {"Authorization": aiohttp.encode_basic_auth(user, password)}
        return {}


@dataclass(frozen=True, slots=True)
class Response:
    """`url` is where the redirects ended, without a login."""

    url: URL
    status: int
    headers: Mapping[str, str]
    content_type: str
    charset: str | None
    body: bytes


class Fetcher:
    """Gets documents, and raises `SourceError` for all that can go wrong on the way."""

    def __init__(self, settings: CollectSettings) -> None:
        self._timeout = settings.timeout_seconds
        self._sessions = {
            network: _session(network, settings.user_agent) for network in get_args(guard.Network)
        }
        self._connections = asyncio.Semaphore(_REQUESTS_IN_ALL)
        self._hosts: WeakValueDictionary[Origin, Slots] = WeakValueDictionary()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for session in self._sessions.values():
            await session.close()

    async def home_of(self, url: URL, *, public_only: bool = False) -> Home:
        if public_only:
            return Home(url, "public")
        async with self._connections:
            with self._explaining(url):
                return Home(url, await asyncio.wait_for(guard.network_of_host(url), self._timeout))

    async def get(
        self,
        url: URL,
        home: Home,
        *,
        headers: Mapping[str, str] | None = None,
        turn: Turn | None = None,
    ) -> Response:
        """Follows redirects. Each request first waits for its `turn`, which is not timed.

        An `Authorization` among the headers goes to the home alone.
        """
        seconds_left: float = self._timeout
        for _ in range(_MAX_REDIRECTS + 1):
            url = url.with_user(None)
            async with (turn or self._turn)(url), self._connections:
                started = monotonic()
                with self._explaining(url):
                    async with asyncio.timeout(seconds_left):
                        response = await self._request(url, home, headers or {})
                seconds_left -= monotonic() - started
            if response.status not in _REDIRECTS:
                return response
            try:
                url = web_url(response.headers.get("Location", ""), url)
            except SourceError:
                raise SourceError(f"{url.host} redirects to no http or https address.") from None
        raise SourceError(f"{url.host} redirects more than {_MAX_REDIRECTS} times.")

    async def call(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes | None = None
    ) -> Response:
        """One request to a service that the user chose, and its answer whatever the status.

        No redirect is followed, so the keys in the request reach that host alone.
        """
        session = self._sessions[(await self.home_of(url)).network]
        async with self._connections:
            with self._explaining(url):
                async with (
                    asyncio.timeout(self._timeout),
                    session.request(
                        method, url, headers=headers, data=body, allow_redirects=False
                    ) as reply,
                ):
                    content = await _read_capped(reply)
        return Response(
            url, reply.status, reply.headers, reply.content_type, reply.charset, content
        )

    async def open_socket(self, url: URL) -> aiohttp.ClientWebSocketResponse:
        """A WebSocket to a service that the user chose. The caller closes it."""
        session = self._sessions[(await self.home_of(url)).network]
        with self._explaining(url):
            try:
                async with asyncio.timeout(self._timeout):
                    return await session.ws_connect(url, timeout=_CLOSING)
            except aiohttp.WSServerHandshakeError as refusal:
                message = f"{url.host} answered {status_line(refusal.status)} and no stream."
                wait = _retry_after(refusal.headers or {})
                raise StatusError(message, refusal.status, wait) from None

    def _turn(self, url: URL) -> AbstractAsyncContextManager[None]:
        return self._hosts.setdefault(origin_of(url), Slots()).take()

    async def _request(self, url: URL, home: Home, headers: Mapping[str, str]) -> Response:
        session = self._sessions[home.network_for(url)]
        headers = {**headers, **home.login_for(url)}
        if not home.holds(url):
            headers.pop("Authorization", None)
        async with session.get(url, headers=headers, allow_redirects=False) as reply:
            if reply.status >= 400:
                raise _status_error(reply)
            body = b"" if reply.status in _REDIRECTS else await _read_capped(reply)
        return Response(url, reply.status, reply.headers, reply.content_type, reply.charset, body)

    @contextmanager
    def _explaining(self, url: URL) -> Iterator[None]:
        # The library's own messages quote the whole URL, keys included, so none is passed on.
        try:
            yield
        except TimeoutError:
            message = f"{url.host} did not finish its answer within {self._timeout:g} seconds."
            raise StalledError(message, passing=True) from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            refused = getattr(error, "errno", None) == guard.REFUSED
            is_unreached = isinstance(error, aiohttp.ClientConnectorError | socket.gaierror)
            kind = UnreachedError if is_unreached else SourceError
            raise kind(f"{url.host} {_cause(error)}.", passing=not refused) from None


def _session(network: guard.Network, user_agent: str) -> aiohttp.ClientSession:
    """A session whose sockets reach only the one network."""
    return aiohttp.ClientSession(
        # Idle connections to a thousand hosts would use up the process's file descriptors.
        connector=aiohttp.TCPConnector(
            socket_factory=partial(guard.socket_within, network), limit=0, force_close=True
        ),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": user_agent},
        timeout=aiohttp.ClientTimeout(),
        # Some news sites send a Content-Security-Policy beyond the default of 8 kB.
        max_field_size=65_536,
    )


async def _read_capped(reply: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for decompressed in reply.content.iter_any():
        body += decompressed
        if len(body) > MAX_MEGABYTES * 1_000_000:
            raise SourceError(f"{reply.url.host} sent more than the limit of {MAX_MEGABYTES} MB.")
    return bytes(body)


def status_line(status: int) -> str:
    return f"{status} {status_names.get(status, '')}".strip()


def _retry_after(headers: Mapping[str, str]) -> timedelta | None:
    return parse_retry_after(headers.get("Retry-After", ""), datetime.now(UTC))


def _status_error(reply: aiohttp.ClientResponse) -> StatusError:
    advice = {
        401: " It wants a login: add it as https://user:password@host/...",
        403: " It may refuse programs; another user_agent setting sometimes helps.",
        404: " Check the address, or add the site's home page to find its feed.",
    }.get(reply.status, "")
    message = f"{reply.url.host} answered {status_line(reply.status)}.{advice}"
    return StatusError(message, reply.status, _retry_after(reply.headers))


def _cause(error: Exception) -> str:
    match error:
        case aiohttp.ClientSSLError():
            return "has no valid TLS certificate, or does not speak https"
        case aiohttp.ClientConnectorDNSError() | socket.gaierror() | ValueError():
            return "was not found. Check its spelling and the network connection"
        case aiohttp.ClientConnectorError(errno=guard.REFUSED):
            return "is a private address, which is reached only if you add it as a source yourself"
        case aiohttp.ClientConnectorError(errno=int(number)):
            return f"could not be reached: {os.strerror(number).lower()}"
        case aiohttp.ClientConnectorError():
            return "could not be reached"
        case _:
            return "sent a damaged answer or broke it off"
