"""Bluesky's Jetstream: every post as it is written, of which a desk keeps those that concern it."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from aiohttp import ClientWebSocketResponse, WSMsgType
from yarl import URL

from newsloom.collect.collector import Collected
from newsloom.collect.errors import SourceError, StatusError
from newsloom.collect.fetching.fetcher import Fetcher
from newsloom.collect.formats.posts.bluesky import POSTS
from newsloom.collect.formats.posts.findings import read_each
from newsloom.collect.formats.posts.jetstream import Event, event_of, findings_in, recognises
from newsloom.collect.formats.posts.json_values import SHAPE_ERRORS, at
from newsloom.collect.networks.bluesky import Bluesky
from newsloom.collect.networks.clients import expecting_answers_of
from newsloom.collect.networks.stored_posts import StoredPosts
from newsloom.collect.networks.stream_filter import StreamFilter
from newsloom.records import Source
from newsloom.records.sources import Cursor
from newsloom.store import Store

_EVENTS_AT_ONCE = 2000
_SILENCE_SECONDS = 5.0
_LONGEST_POLL_SECONDS = 60
_BETWEEN_POLLS = timedelta(seconds=2)
_AFTER_FAILURE = timedelta(seconds=10)
_UNREAD_SECONDS = 60
_REPLAY_SECONDS = 36 * 3600


class _CursorTooOldError(SourceError):
    pass


class StreamCollector:
    """A poll reads until it has caught up. The connection stays open for the next, soon after."""

    def __init__(
        self, store: Store, fetcher: Fetcher, bluesky: Bluesky, stored_posts: StoredPosts, url: str
    ) -> None:
        self._posts = stored_posts
        self._store, self._fetcher, self._bluesky, self._url = store, fetcher, bluesky, url
        self._is_v1 = "/xrpc/" not in url
        self._idle: dict[str, tuple[ClientWebSocketResponse, asyncio.Task[None]]] = {}

    async def collect(self, source: Source) -> Collected:
        assert source.target
        # A cursor means something only to the stream that gave it.
        cursor = source.cursor if source.cursor and source.cursor.page == self._url else None
        gap = bool(self._is_v1 and cursor and time.time() - cursor.since / 1e6 > _REPLAY_SECONDS)
        stream_filter = StreamFilter(self._store, source.target.name)
        new, started, socket = 0, time.time(), None
        try:
            socket = await self._socket(source, cursor)
            has_caught_up = False
            while not has_caught_up and time.time() - started < _LONGEST_POLL_SECONDS:
                events, has_caught_up, failure = await _read(socket, started)
                if events:
                    new += await self._store_wanted(events, stream_filter, source)
                    cursor = Cursor(events[-1].cursor, page=self._url)
                if failure:
                    raise failure
            # A whole network is never silent for long, but a dead connection is.
            if cursor != source.cursor:
                self._idle[source.url] = (
                    socket,
                    asyncio.create_task(self._close_unread(source, socket)),
                )
                socket = None
        except _CursorTooOldError:
            cursor, gap = None, True
        except SourceError as error:
            return Collected(
                replace(source, cursor=cursor), new, failure=error, interval=_AFTER_FAILURE
            )
        finally:
            if socket:
                await socket.close()
        return Collected(replace(source, cursor=cursor), new, new, gap, interval=_BETWEEN_POLLS)

    async def _socket(self, source: Source, cursor: Cursor | None) -> ClientWebSocketResponse:
        if idle := self._idle.pop(source.url, None):
            idle[1].cancel()
            return idle[0]
        query = {"wantedCollections" if self._is_v1 else "collections": POSTS}
        if cursor:
            query["cursor"] = str(cursor.since)
        try:
            return await self._fetcher.open_socket(URL(self._url).with_query(query))
        except StatusError as error:
            if cursor and error.status == 400:
                raise _CursorTooOldError(str(error)) from None
            raise

    async def _close_unread(self, source: Source, socket: ClientWebSocketResponse) -> None:
        """For a source that has been removed meanwhile."""
        await asyncio.sleep(_UNREAD_SECONDS)
        del self._idle[source.url]
        await socket.close()

    async def _store_wanted(
        self, events: Sequence[Event], stream_filter: StreamFilter, source: Source
    ) -> int:
        wanted, gone = await asyncio.to_thread(stream_filter.select, events)
        # Events lack the handle, and the label by which an author opts out.
        with expecting_answers_of("bluesky"):
            authors = await self._bluesky.profiles({event.did for event in wanted})
        known = [event for event in wanted if event.did in authors]
        found = [*read_each(lambda event: findings_in(event, authors[event.did]), known), *gone]
        return await asyncio.to_thread(self._posts.add, found, self._bluesky, source.url)


async def _read(
    socket: ClientWebSocketResponse, started: float
) -> tuple[list[Event], bool, SourceError | None]:
    """Some events, whether they reach the present, and what has ended the stream if it has."""
    events: list[Event] = []
    for _ in range(_EVENTS_AT_ONCE):
        try:
            message = await socket.receive(_SILENCE_SECONDS)
        except TimeoutError:
            return events, True, None
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return events, False, SourceError("Jetstream closed the connection.", passing=True)
        with suppress(*SHAPE_ERRORS):
            value = json.loads(message.data)
            if error := at(value, "error"):
                kind = _CursorTooOldError if error == "CursorTooOld" else SourceError
                return events, False, kind(f"Jetstream ended with {str(error)[:60]}.", passing=True)
            if recognises(value):
                events.append(event_of(value))
                if events[-1].seconds >= int(started):
                    return events, True, None
    return events, False, None
