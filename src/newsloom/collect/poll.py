"""One poll of one source: fetch its listing, store what is new, then note how it went."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import TypeVar
from weakref import WeakValueDictionary

from newsloom.collect.errors import StatusError
from newsloom.collect.extraction import article_text
from newsloom.collect.feeds import parse_feed
from newsloom.collect.fetch import Fetcher, Home, Response, web_url
from newsloom.collect.pages import Pages
from newsloom.collect.schedule import conditional_headers, next_poll
from newsloom.collect.sightings import Sighting, sightings_in
from newsloom.credentials import display_url
from newsloom.errors import NewsloomError
from newsloom.records import Article, ItemId, Source
from newsloom.settings import CollectSettings
from newsloom.store import Store

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Bounds the pages that wait in memory for extraction.
_PAGES_PER_POLL = 8


@dataclass(frozen=True, slots=True)
class PollOutcome:
    """The source as the poll left it, and how many of its articles were new."""

    source: Source
    new: int = 0

    @property
    def error(self) -> str | None:
        return self.source.error


class Poller:
    def __init__(
        self, store: Store, fetcher: Fetcher, parsers: Executor, settings: CollectSettings
    ) -> None:
        self._store = store
        self._fetcher = fetcher
        self._parsers = parsers
        self._pages = Pages(fetcher, settings)
        self._interval = timedelta(minutes=settings.poll_minutes)
        self._claims: WeakValueDictionary[ItemId, asyncio.Lock] = WeakValueDictionary()

    async def poll(self, source: Source) -> PollOutcome:
        """A failure of the source is an outcome like any other; only the store's can be raised."""
        new, retry_after = 0, None
        try:
            source, new = await self._collect(source)
            source = replace(source, polls=source.polls + 1, failures=0, error=None)
        except Exception as error:
            source = replace(
                source, failures=source.failures + 1, error=_explain(error, source.url)
            )
            retry_after = error.retry_after if isinstance(error, StatusError) else None
        now = datetime.now(UTC)
        due = next_poll(now, self._interval, source.failures, retry_after)
        source = replace(source, last_polled=now, next_poll=due)
        await asyncio.to_thread(self._store.update_source, source)
        return PollOutcome(source, new)

    async def _collect(self, source: Source) -> tuple[Source, int]:
        home = await self._fetcher.home_of(web_url(source.url), public_only=source.public_only)
        response = await self._fetcher.get(home.url, home, headers=conditional_headers(source))
        if response.status == 304:
            return source, 0
        listing = await self._parse(parse_feed, response.body, str(response.url), response.charset)
        sightings = await self._parse(sightings_in, listing, source.url, datetime.now(UTC))
        new = await self._store_new(sightings, home)
        # Only now may the next request say that this version of the feed has been seen.
        return replace(
            source,
            title=listing.title or source.title,
            etag=_validator(response, "ETag"),
            last_modified=_validator(response, "Last-Modified"),
        ), new

    async def _store_new(self, sightings: list[Sighting], home: Home) -> int:
        known = await asyncio.to_thread(self._store.known, [each.article.id for each in sightings])
        unknown = [each for each in sightings if each.article.id not in known]
        whole = [each.article for each in unknown if not each.page]
        new = await asyncio.to_thread(self._store.add, whole) if whole else 0
        teasers = ((each.article, each.page) for each in unknown if each.page)

        async def work() -> int:
            return sum([await self._store_with_page(*teaser, home) for teaser in teasers])

        async with asyncio.TaskGroup() as group:
            workers = [group.create_task(work()) for _ in range(_PAGES_PER_POLL)]
        return new + sum(worker.result() for worker in workers)

    async def _store_with_page(self, teaser: Article, link: str, home: Home) -> int:
        # Section feeds show the same article at the same time, and one visit to its page will do.
        async with self._claims.setdefault(teaser.id, asyncio.Lock()):
            if await asyncio.to_thread(self._store.known, [teaser.id]):
                return 0
            text = await self._text_of_page(teaser, link, home)
            article = replace(teaser, text=text, teaser=False) if text else teaser
            return await asyncio.to_thread(self._store.add, [article])

    async def _text_of_page(self, teaser: Article, link: str, home: Home) -> str | None:
        try:
            page = await self._pages.get(link, home)
            return await self._parse(
                article_text, page.body, page.charset, teaser.title, teaser.text
            )
        except Exception as error:
            logger.info("Kept the teaser of %s: %s", display_url(link), _explain(error, link))
            return None

    async def _parse(self, parser: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._parsers, parser, *arguments)


def _validator(response: Response, name: str) -> str | None:
    """Bytes that are not ASCII could not be sent back unchanged."""
    value = response.headers.get(name)
    return value if value and value.isascii() and value.isprintable() else None


def _explain(error: Exception, url: str) -> str:
    if isinstance(error, ExceptionGroup):
        return _explain(error.exceptions[0], url)
    if isinstance(error, NewsloomError):
        return str(error)
    # A foreign error's message may quote the URL with its credentials, so only its trace is logged.
    kind, trace = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    logger.error("Unexpected %s while reading %s\n%s", kind, display_url(url), trace)
    return f"Newsloom met an unexpected {kind}. The log has the details."
