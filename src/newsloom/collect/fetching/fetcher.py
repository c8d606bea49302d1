"""Makes the requests: for documents, to services' APIs, and for streams."""

import asyncio
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Self, TypeAlias, get_args
from weakref import WeakValueDictionary

import aiohttp
from yarl import URL

from newsloom.collect.errors import SourceError
from newsloom.collect.fetching import guard
from newsloom.collect.fetching.failures import document_refused, explaining_failures, stream_refused
from newsloom.collect.fetching.host_slots import HostSlots
from newsloom.collect.fetching.urls import Origin, OwnHost, Reach, origin_of, web_url
from newsloom.collect.formats.markup import MAX_MEGABYTES
from newsloom.settings import CollectSettings

# Enough that hundreds of stalled hosts delay no other, within the limit on open files.
_REQUESTS_IN_ALL = 512 if sys.platform == "win32" else min(512, os.sysconf("SC_OPEN_MAX") // 2)
_MAX_REDIRECTS = 8
_REDIRECTS = (301, 302, 303, 307, 308)
_CLOSING = aiohttp.ClientWSTimeout(ws_close=1)

# Entered before each request: it waits until the URL's host may be asked.
Turn: TypeAlias = Callable[[URL], AbstractAsyncContextManager[object]]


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
    """Raises `SourceError` for all that can go wrong on the way."""

    def __init__(self, settings: CollectSettings) -> None:
        self._timeout = settings.timeout_seconds
        self._sessions = {reach: _session(reach, settings.user_agent) for reach in get_args(Reach)}
        self._connections = asyncio.Semaphore(_REQUESTS_IN_ALL)
        self._hosts: WeakValueDictionary[Origin, HostSlots] = WeakValueDictionary()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for session in self._sessions.values():
            await session.close()

    async def own_host_of(self, url: URL, *, public_only: bool = False) -> OwnHost:
        if public_only:
            return OwnHost(url, "public")
        async with self._connections:
            with explaining_failures(url, self._timeout):
                return OwnHost(url, await asyncio.wait_for(guard.reach_of_host(url), self._timeout))

    async def get(
        self,
        url: URL,
        own_host: OwnHost,
        *,
        headers: Mapping[str, str] | None = None,
        turn: Turn | None = None,
    ) -> Response:
        """Follows redirects. Each request first waits for its `turn`, which is not timed."""
        seconds_left: float = self._timeout
        for _ in range(_MAX_REDIRECTS + 1):
            url = url.with_user(None)
            async with (turn or self._turn)(url), self._connections:
                started = monotonic()
                with explaining_failures(url, self._timeout):
                    async with asyncio.timeout(seconds_left):
                        response = await self._get_once(url, own_host, headers or {})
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
        session = self._sessions[(await self.own_host_of(url)).reach]
        request = partial(session.request, headers=headers, data=body, allow_redirects=False)
        async with self._connections:
            with explaining_failures(url, self._timeout):
                async with asyncio.timeout(self._timeout), request(method, url) as reply:
                    return _response(url, reply, await _read_capped(reply))

    async def open_socket(self, url: URL) -> aiohttp.ClientWebSocketResponse:
        """A WebSocket to a service that the user chose. The caller closes it."""
        session = self._sessions[(await self.own_host_of(url)).reach]
        with explaining_failures(url, self._timeout):
            try:
                async with asyncio.timeout(self._timeout):
                    return await session.ws_connect(url, timeout=_CLOSING)
            except aiohttp.WSServerHandshakeError as refusal:
                raise stream_refused(url, refusal.status, refusal.headers or {}) from None

    def _turn(self, url: URL) -> AbstractAsyncContextManager[None]:
        return self._hosts.setdefault(origin_of(url), HostSlots()).take()

    async def _get_once(self, url: URL, own_host: OwnHost, headers: Mapping[str, str]) -> Response:
        user, password = own_host.url.user or "", own_host.url.password or ""
        if (user or password) and own_host.holds(url):
            headers = {**headers, "Authorization": aiohttp.encode_basic_auth(user, password)}
        session = self._sessions[own_host.reach_for(url)]
        async with session.get(url, headers=headers, allow_redirects=False) as reply:
            if reply.status >= 400:
                raise document_refused(url, reply.status, reply.headers)
            body = b"" if reply.status in _REDIRECTS else await _read_capped(reply)
            return _response(url, reply, body)


def _response(url: URL, reply: aiohttp.ClientResponse, body: bytes) -> Response:
    return Response(url, reply.status, reply.headers, reply.content_type, reply.charset, body)


def _session(reach: Reach, user_agent: str) -> aiohttp.ClientSession:
    """A session whose sockets connect to public addresses only, or to private ones only."""
    return aiohttp.ClientSession(
        # Idle connections to a thousand hosts would use up the process's file descriptors.
        connector=aiohttp.TCPConnector(
            socket_factory=partial(guard.socket_within, reach), limit=0, force_close=True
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
