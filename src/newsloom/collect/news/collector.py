"""Collects a feed or a news sitemap."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

from newsloom.collect.collector import Collected, DelayedPages, is_too_old
from newsloom.collect.errors import SourceError
from newsloom.collect.fetching.fetcher import Fetcher, Response
from newsloom.collect.fetching.urls import OwnHost, web_url
from newsloom.collect.formats.listing import Listing
from newsloom.collect.news.full_text import FullText
from newsloom.collect.news.listed_articles import listed_articles
from newsloom.collect.news.listing_fetcher import fetch_listing
from newsloom.collect.news.memory import Memories, Memory
from newsloom.collect.news.page_fetcher import PageFetcher
from newsloom.collect.news.parser_pool import ParserPool
from newsloom.collect.news.reconciling import Reconciled, Reconciler
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store

FULL_FETCH_EVERY = 6
# A feed of one or two entries replaces them all as a matter of course.
_FEWEST_FOR_A_GAP = 5


class NewsCollector:
    def __init__(
        self,
        store: Store,
        fetcher: Fetcher,
        parsers: ParserPool,
        settings: CollectSettings,
        keep_days: int | None,
    ) -> None:
        self._keep_days = keep_days
        self._store = store
        self._fetcher = fetcher
        self._parsers = parsers
        self._memories = Memories(store)
        self._reconciler = Reconciler(store)
        self._full_text = FullText(store, PageFetcher(fetcher, settings), parsers)

    async def collect(self, source: Source) -> Collected:
        own_host = await self._own_host_of(source)
        headers = _conditional_headers(source)
        response = await self._fetcher.get(own_host.url, own_host, headers=headers)
        memory = await asyncio.to_thread(self._memories.recall, source.url)
        if response.status == 304:
            return await self._store_new(source, own_host, memory, _unchanged(memory))

        listing, failure = await fetch_listing(response, self._fetcher, own_host, self._parsers)
        now = datetime.now(UTC)
        listed = await self._parsers.run(listed_articles, listing, source.url, now)
        found = await asyncio.to_thread(self._reconciler.reconcile, listed, memory.shown, now)
        collected = await self._store_new(source, own_host, memory, found)
        if failure:
            return _partly_read(collected, failure)
        gap = bool(memory.shown) and found.fresh == len(listed) >= _FEWEST_FOR_A_GAP
        source = _having_read(source, listing, response)
        return replace(collected, source=source, fresh=found.fresh, gap=gap)

    async def read_delayed_pages(self, source: Source) -> DelayedPages | None:
        """Goes on with the pages of the source's last poll, and returns those that still wait."""
        memory = await asyncio.to_thread(self._memories.recall, source.url)
        try:
            own_host = await self._own_host_of(source)
        except SourceError:
            return None
        as_at_last_poll = replace(source, polls=source.polls - 1)
        collected = await self._store_new(as_at_last_poll, own_host, memory, _unchanged(memory))
        return collected.delayed

    async def _own_host_of(self, source: Source) -> OwnHost:
        return await self._fetcher.own_host_of(web_url(source.url), public_only=source.public_only)

    async def _store_new(
        self, source: Source, own_host: OwnHost, memory: Memory, found: Reconciled
    ) -> Collected:
        unknown = [each for each in found.unknown if not is_too_old(each.article, self._keep_days)]
        whole = [each.article for each in unknown if not each.page]
        new = await asyncio.to_thread(self._store.add, whole) if whole else 0
        visited = await self._full_text.visit(unknown, memory.retries, own_host, source.polls)
        after = Memory(found.shown, visited.retries)
        await asyncio.to_thread(self._memories.replace, source.url, memory, after)
        # Stored only now, so that no interruption leaves a teaser that nothing will try again.
        if visited.postponed:
            new += await asyncio.to_thread(self._store.add, visited.postponed)
        return Collected(source, new + visited.new, delayed=visited.delayed)


def _unchanged(memory: Memory) -> Reconciled:
    return Reconciled(unknown=[], shown=memory.shown, fresh=0)


def _conditional_headers(source: Source) -> dict[str, str]:
    # Some servers answer 304 for ever, so now and then they are not given the chance.
    if source.polls % FULL_FETCH_EVERY == 0:
        return {}
    validators = {"If-None-Match": source.etag, "If-Modified-Since": source.last_modified}
    return {name: value for name, value in validators.items() if value}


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


def _partly_read(collected: Collected, failure: SourceError) -> Collected:
    """One broken sitemap of an index is no reason to back off from those that work."""
    message = f"Only some of its sitemaps can be read: {failure}"
    told = SourceError(message, retry_after=failure.retry_after)
    source = replace(collected.source, polls=collected.source.polls + 1, failures=0)
    return replace(collected, source=source, failure=told)


def _validator(value: str | None) -> str | None:
    """Bytes that are not ASCII could not be sent back unchanged."""
    return value if value and value.isascii() and value.isprintable() else None
