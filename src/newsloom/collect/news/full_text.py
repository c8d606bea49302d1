"""Replaces teasers with the text of their pages, at once or when the site allows it."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from weakref import WeakValueDictionary

from newsloom.collect.collector import DelayedPages
from newsloom.collect.errors import CrawlDelayError, RestingError, SourceError, explain
from newsloom.collect.fetching.urls import OwnHost
from newsloom.collect.formats.article_text import article_text
from newsloom.collect.formats.decoding import decode
from newsloom.collect.news.listed_articles import ListedArticle
from newsloom.collect.news.memory import Retry
from newsloom.collect.news.page_fetcher import PageFetcher
from newsloom.collect.news.parser_pool import ParserPool
from newsloom.credentials import display_url
from newsloom.records import Article, ItemId
from newsloom.store import Store

logger = logging.getLogger(__name__)

MOST_TRIES = 8
_MOST_RETRIES = 1000
# Bounds the pages that wait in memory for extraction.
_PAGES_AT_ONCE = 8
# The poll of a retry that waits only for its time.
_ANY_POLL = 0


@dataclass(slots=True)
class Visited:
    """`postponed` holds new teasers, not yet stored, whose pages are among the `retries`."""

    new: int = 0
    postponed: list[Article] = field(default_factory=list)
    retries: dict[ItemId, Retry] = field(default_factory=dict)

    @property
    def delayed(self) -> DelayedPages | None:
        waiting = (retry.not_before for retry in self.retries.values() if retry.poll == _ANY_POLL)
        times = list(filter(None, waiting))
        return DelayedPages(len(times), min(times)) if times else None


class FullText:
    def __init__(self, store: Store, pages: PageFetcher, parsers: ParserPool) -> None:
        self._store = store
        self._pages = pages
        self._parsers = parsers
        self._claims: WeakValueDictionary[ItemId, asyncio.Lock] = WeakValueDictionary()

    async def visit(
        self,
        unknown: Sequence[ListedArticle],
        retries: Mapping[ItemId, Retry],
        own_host: OwnHost,
        poll: int,
    ) -> Visited:
        """Reads the pages of new articles, then those due again at the source's `poll`."""
        now = datetime.now(UTC)
        due = {
            id: retry
            for id, retry in retries.items()
            if retry.poll <= poll and (retry.not_before or now) <= now
        }
        visited = Visited(retries={id: retries[id] for id in retries.keys() - due.keys()})
        jobs = [(each.article, each.page, 0) for each in unknown if each.page]
        if due:
            stored = await asyncio.to_thread(self._store.articles, due)
            jobs += [
                (each, due[each.id].link, due[each.id].tries) for each in stored if each.teaser
            ]
        queue = iter(jobs)

        async def work() -> None:
            for teaser, link, tries in queue:
                try:
                    if tries:
                        await self._complete(teaser, link, own_host)
                    elif await self._add(teaser, link, own_host):
                        visited.new += 1
                except SourceError as error:
                    if not tries:
                        visited.postponed.append(teaser)
                    retry = _retry(link, tries, poll, error)
                    if retry.tries < MOST_TRIES and len(visited.retries) < _MOST_RETRIES:
                        visited.retries[teaser.id] = retry

        async with asyncio.TaskGroup() as group:
            for _ in jobs[:_PAGES_AT_ONCE]:
                group.create_task(work())
        return visited

    async def _add(self, teaser: Article, link: str, own_host: OwnHost) -> bool:
        # Section feeds show the same article at the same time, and one visit to its page will do.
        async with self._claims.setdefault(teaser.id, asyncio.Lock()):
            if await asyncio.to_thread(self._store.known, [teaser.id]):
                return False
            text = await self._text_of_page(teaser, link, own_host)
            article = replace(teaser, text=text, teaser=False) if text else teaser
            return bool(await asyncio.to_thread(self._store.add, [article]))

    async def _complete(self, teaser: Article, link: str, own_host: OwnHost) -> None:
        if text := await self._text_of_page(teaser, link, own_host):
            await asyncio.to_thread(self._store.edit, {teaser.id: {"text": text, "teaser": False}})

    async def _text_of_page(self, teaser: Article, link: str, own_host: OwnHost) -> str | None:
        """Only a failure that may pass is raised."""
        try:
            page = await self._pages.get(link, own_host)
            return await self._parsers.run(
                lambda: article_text(decode(page.body, page.charset), teaser.title, teaser.text)
            )
        except RestingError:
            raise
        except Exception as error:
            shown = display_url(teaser.url or "")
            logger.info("Kept the teaser of %s: %s", shown, explain(error, shown))
            if isinstance(error, SourceError) and error.passing:
                raise
            return None


def _retry(link: str, tries: int, poll: int, error: SourceError) -> Retry:
    not_before = datetime.now(UTC) + error.retry_after if error.retry_after else None
    if isinstance(error, RestingError):
        next_poll = _ANY_POLL if isinstance(error, CrawlDelayError) else poll + 1
        return Retry(link=link, tries=max(tries, 1), poll=next_poll, not_before=not_before)
    return Retry(link=link, tries=tries + 1, poll=poll + 2**tries, not_before=not_before)
