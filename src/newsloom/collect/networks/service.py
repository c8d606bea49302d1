"""Calls to one service's API, within its rate limit. All its uses, in all processes, share that."""

import asyncio
import json
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from pydantic import SecretStr
from yarl import URL

from newsloom.collect.errors import RestingError, SourceError, StatusError
from newsloom.collect.fetching.failures import status_line
from newsloom.collect.fetching.fetcher import Fetcher, Response
from newsloom.collect.fetching.rate_limits import LONGEST_PAUSE, pause_after
from newsloom.collect.fetching.urls import web_url
from newsloom.collect.formats.markup import tidy
from newsloom.collect.formats.posts.json_values import Json, at
from newsloom.credentials import MASK
from newsloom.store import Shelf, Store

_LONGEST_WAIT = timedelta(seconds=3)
_LONGEST_QUOTE = 160


class RefusedError(StatusError):
    """A service's error, with its JSON `body`, which is None if it sent none. Never show that."""

    def __init__(self, message: str, status: int, pause: timedelta | None, body: Json) -> None:
        super().__init__(message, status, pause)
        self.body = body


class Service:
    def __init__(self, url: str, fetcher: Fetcher, store: Store) -> None:
        self._url = url
        self._host = web_url(url).host
        self._fetcher = fetcher
        self._pauses = Shelf(store, "service-pauses", datetime)
        # One call at a time, so that each knows what the one before has left of the limit.
        self._turn = asyncio.Lock()

    async def get(
        self,
        path: str,
        query: Mapping[str, str | int | list[str] | None] | None = None,
        token: SecretStr | None = None,
        *,
        spacing: float = 0,
    ) -> Json:
        """The JSON answer. `spacing` is the seconds that must pass before the next call."""
        return self._json(await self.fetch(path, query, token, spacing=spacing))

    async def fetch(
        self,
        path: str,
        query: Mapping[str, str | int | list[str] | None] | None = None,
        token: SecretStr | None = None,
        *,
        spacing: float = 0,
    ) -> Response:
        """As `get`, for an answer that is not JSON."""
        given = {name: value for name, value in (query or {}).items() if value is not None}
        url = URL(self._url + path).with_query(given)
        key = token.get_secret_value() if token else None
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return await self._call("GET", url, headers, None, key, spacing)

    async def post(self, path: str, headers: Mapping[str, str], body: bytes | None = None) -> Json:
        """For logging in. An error quotes nothing, since the request is full of keys."""
        try:
            return self._json(await self._call("POST", URL(self._url + path), headers, body))
        except RefusedError as error:
            message = f"{self._host} refused the login with {status_line(error.status)}."
            raise RefusedError(message, error.status, error.retry_after, error.body) from None

    async def pause(self, length: timedelta) -> None:
        until = datetime.now(UTC) + length

        def later(kept: datetime | None) -> datetime:
            return max(kept, until) if kept and kept - until < LONGEST_PAUSE else until

        await asyncio.to_thread(self._pauses.update, self._url, later)

    async def _call(
        self,
        method: str,
        url: URL,
        headers: Mapping[str, str],
        body: bytes | None,
        key: str | None = None,
        spacing: float = 0,
    ) -> Response:
        async with self._turn:
            await self._wait_out_pause()
            response = await self._fetcher.call(method, url, headers, body)
            pause = pause_after(response.status, response.headers, datetime.now(UTC))
            if length := max(pause or timedelta(), timedelta(seconds=spacing)):
                await self.pause(length)
        if response.status >= 300:
            raise self._refusal(response, pause, key)
        return response

    async def _wait_out_pause(self) -> None:
        until, now = await asyncio.to_thread(self._pauses.get, self._url), datetime.now(UTC)
        # A pause longer than any that is ever taken shows that the clock was set back.
        if until is None or not timedelta() < until - now <= LONGEST_PAUSE:
            return
        if until - now > _LONGEST_WAIT:
            message = f"The rate limit of {self._host} is used up until {until:%H:%M} UTC."
            raise RestingError(message, passing=True, retry_after=until - now)
        await asyncio.sleep((until - now).total_seconds())

    def _refusal(self, response: Response, pause: timedelta | None, key: str | None) -> SourceError:
        body = _parsed(response.body)
        said = (at(body, name) for name in ("detail", "message", "error"))
        words = next((tidy(words) for words in said if isinstance(words, str)), "")
        words = (words.replace(key, MASK) if key else words)[:_LONGEST_QUOTE].replace("\n", " ")
        message = f"{self._host} answered {status_line(response.status)}"
        message += f": “{words}”." if words else "."
        if response.status == 401:
            message += " Check the key in the settings." if key else " It wants a login."
        return RefusedError(message, response.status, pause, body)

    def _json(self, response: Response) -> Json:
        value = _parsed(response.body)
        if value is None and response.body.strip() != b"null":
            raise SourceError(f"{self._host} answered with no JSON.", passing=True)
        return value


def _parsed(body: bytes) -> Json:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


class Services:
    """One `Service` for each address."""

    def __init__(self, fetcher: Fetcher, store: Store) -> None:
        self._fetcher, self._store = fetcher, store
        self._known: dict[str, Service] = {}

    def at(self, url: str) -> Service:
        if url not in self._known:
            self._known[url] = Service(url, self._fetcher, self._store)
        return self._known[url]
