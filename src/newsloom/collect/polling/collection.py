"""The collectors of all kinds of source, on one set of connections."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import TypeVar

from newsloom.collect.collector import Collector
from newsloom.collect.fetching.fetcher import Fetcher
from newsloom.collect.networks.clients import Networks
from newsloom.collect.networks.collector import NetworkCollector
from newsloom.collect.networks.discussion import Discussion
from newsloom.collect.networks.lookups import Lookup
from newsloom.collect.networks.names import NETWORK_NAMES, STREAM
from newsloom.collect.networks.rechecking import recheck_due
from newsloom.collect.networks.stored_posts import StoredPosts
from newsloom.collect.networks.stream import StreamCollector
from newsloom.collect.news.collector import NewsCollector
from newsloom.collect.news.parser_pool import ParserPool
from newsloom.collect.polling.poller import Poller
from newsloom.settings import CollectSettings
from newsloom.store import Store

T = TypeVar("T")

# Name lookups block a thread each, and a few that hang must not hold up the rest.
_WAITING_THREADS = 32


class Collection:
    def __init__(
        self,
        store: Store,
        fetcher: Fetcher,
        parsers: ParserPool,
        settings: CollectSettings,
        keep_days: int | None,
    ) -> None:
        self.store = store
        self.news = NewsCollector(store, fetcher, parsers, settings, keep_days)
        self._networks = networks = Networks(store, fetcher, settings)
        posts = StoredPosts(store, keep_days)
        self._discussion = Discussion(store, networks, posts, settings)
        stream_url = settings.bluesky.stream_url
        collectors: dict[str, Collector] = {
            "feed": self.news,
            "sitemap": self.news,
            STREAM: StreamCollector(store, fetcher, networks.bluesky, posts, stream_url),
            **dict.fromkeys(NETWORK_NAMES, NetworkCollector(networks, posts)),
        }
        self.poller = Poller(store, collectors, settings)

    async def follow_up(self, kind: str, now: datetime) -> list[Lookup]:
        """Makes the lookups and rechecks that are due on one network, and returns the lookups."""
        made = await self._discussion.look_up_due(kind, now)
        await recheck_due(self.store, self._networks, kind, now)
        return made


def run_collection(
    job: Callable[[Collection], Awaitable[T]],
    store: Store,
    settings: CollectSettings,
    keep_days: int | None,
) -> T:
    """Runs the job in an event loop of its own, and cancels the tasks that it leaves."""

    async def run(parsers: ParserPool) -> T:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_WAITING_THREADS))
        async with Fetcher(settings) as fetcher:
            try:
                return await job(Collection(store, fetcher, parsers, settings, keep_days))
            finally:
                # A poll that outlived its connections would store a teaser for a healthy page.
                unfinished = asyncio.all_tasks() - {asyncio.current_task()}
                for task in unfinished:
                    task.cancel()
                await asyncio.gather(*unfinished, return_exceptions=True)

    with ParserPool() as parsers:
        return asyncio.run(run(parsers))
