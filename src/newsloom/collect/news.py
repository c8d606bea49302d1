"""Collects a feed or a news sitemap."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

from newsloom.collect.collector import Harvest
from newsloom.collect.errors import SourceError
from newsloom.collect.fetch import Fetcher, Home, Response, web_url
from newsloom.collect.full_text import FullText
from newsloom.collect.horizon import is_too_old
from newsloom.collect.listing import Listing
from newsloom.collect.listings import read_listing
from newsloom.collect.memory import Memories, Memory
from newsloom.collect.pages import Pages
from newsloom.collect.parsers import Parsers
from newsloom.collect.reconciling import Reconciled, Reconciler
from newsloom.collect.schedule import conditional_headers
from newsloom.collect.sightings import sightings_in
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store

# A feed of one or two entries replaces them all as a matter of course.
_FEWEST_FOR_A_GAP = 5


class NewsCollector:
    def __init__(
        self,
        store: Store,
        fetcher: Fetcher,
        parsers: Parsers,
        settings: CollectSettings,
        keep_days: int | None,
    ) -> None:
        self._keep_days = keep_days
        self._store = store
        self._fetcher = fetcher
        self._parsers = parsers
        self._memories = Memories(store)
        self._reconciler = Reconciler(store)
        self._full_text = FullText(store, Pages(fetcher, settings), parsers)

    async def collect(self, source: Source) -> Harvest:
        home = await self._fetcher.home_of(web_url(source.url), public_only=source.public_only)
        response = await self._fetcher.get(home.url, home, headers=conditional_headers(source))
        memory = await asyncio.to_thread(self._memories.recall, source.url)
        if response.status == 304:
            await self._store_new(source, home, memory, Reconciled([], memory.shown, 0))
            return Harvest(source)

        listing, failure = await read_listing(response, self._fetcher, home, self._parsers)
        now = datetime.now(UTC)
        sightings = await self._parsers.run(sightings_in, listing, source.url, now)
        found = await asyncio.to_thread(self._reconciler.reconcile, sightings, memory.shown, now)
        new = await self._store_new(source, home, memory, found)
        if failure:
            return _partly_read(source, new, failure)
        gap = bool(memory.shown) and found.fresh == len(sightings) >= _FEWEST_FOR_A_GAP
        return Harvest(_having_read(source, listing, response), new, found.fresh, gap)

    async def _store_new(
        self, source: Source, home: Home, memory: Memory, found: Reconciled
    ) -> int:
        unknown = [each for each in found.unknown if not is_too_old(each.article, self._keep_days)]
        whole = [each.article for each in unknown if not each.page]
        new = await asyncio.to_thread(self._store.add, whole) if whole else 0
        visited = await self._full_text.visit(unknown, memory.retries, home, source.polls)
        after = Memory(found.shown, visited.retries)
        await asyncio.to_thread(self._memories.replace, source.url, memory, after)
        # Stored only now, so that no interruption leaves a teaser that nothing will try again.
        if visited.postponed:
            new += await asyncio.to_thread(self._store.add, visited.postponed)
        return new + visited.new


def _having_read(source: Source, listing: Listing, response: Response) -> Source:
    # An index can stay the same while its sitemaps change, so it is always fetched in full.
    headers = {} if listing.parts else response.headers
    return replace(
        source,
        kind=listing.kind,
        title=listing.title or source.title,
        etag=_validator(headers.get("ETag")),
        last_modified=_validator(headers.get("Last-Modified")),
    )


def _partly_read(source: Source, new: int, failure: SourceError) -> Harvest:
    """One broken sitemap of an index is no reason to back off from those that work."""
    message = f"Only some of its sitemaps can be read: {failure}"
    told = SourceError(message, retry_after=failure.retry_after)
    return Harvest(replace(source, polls=source.polls + 1, failures=0), new, failure=told)


def _validator(value: str | None) -> str | None:
    """Bytes that are not ASCII could not be sent back unchanged."""
    return value if value and value.isascii() and value.isprintable() else None
