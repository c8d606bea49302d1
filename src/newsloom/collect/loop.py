"""Polls all sources side by side, once or for as long as the desk runs."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import TypeAlias

from newsloom.collect.collector import Collector
from newsloom.collect.fetch import Fetcher
from newsloom.collect.formats.posts.findings import NETWORK_NAMES
from newsloom.collect.networks.directory import Networks
from newsloom.collect.networks.discussion import Discussion
from newsloom.collect.networks.following import ListingCollector
from newsloom.collect.networks.keeping import Keeper
from newsloom.collect.networks.lookups import Lookup
from newsloom.collect.networks.pasted import STREAM
from newsloom.collect.networks.rechecking import recheck_due
from newsloom.collect.networks.stream import StreamCollector
from newsloom.collect.news import NewsCollector
from newsloom.collect.parsers import Parsers
from newsloom.collect.poll import Poller, PollOutcome
from newsloom.collect.schedule import is_due
from newsloom.credentials import display_url
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store

logger = logging.getLogger(__name__)

_LOOK_FOR_DUE_SECONDS = 1.0
_LOOK_FOR_STOP_SECONDS = 0.05
_FOLLOW_UP_SECONDS = 30.0
_STORE_FAILURE_PAUSE_SECONDS = 30
# Name lookups block a thread each, and a few that hang must not hold up the rest.
_WAITING_THREADS = 32
_NEVER = datetime.min.replace(tzinfo=UTC)

_FollowUp: TypeAlias = Callable[[str, datetime], Awaitable[list[Lookup]]]


def collect_once(
    store: Store,
    settings: CollectSettings,
    on_polled: Callable[[PollOutcome], object] = lambda _: None,
    *,
    keep_days: int | None = None,
) -> list[PollOutcome]:
    """Polls every source, due or not, unless its server has asked for a pause.

    `on_polled` is called in this thread as each poll ends. Nothing older than `keep_days` is kept.
    """

    async def poll_all() -> list[PollOutcome]:
        outcomes = []
        # Where a service allows only a few calls, those that have waited longest get them.
        sources = sorted(store.sources(), key=lambda source: source.last_success or _NEVER)
        async with _collection(store, settings, keep_days) as (poller, _):
            polls = [asyncio.create_task(poller.poll(source)) for source in sources]
            for finished in asyncio.as_completed(polls):
                outcomes.append(await finished)
                on_polled(outcomes[-1])
        return outcomes

    return asyncio.run(poll_all())


def follow_up_once(
    store: Store,
    settings: CollectSettings,
    now: datetime | None = None,
    *,
    keep_days: int | None = None,
) -> dict[str, list[Lookup]]:
    """Makes the lookups and rechecks that are due. Returns each network's lookups by its name.

    Stories rise only once their articles are analysed, so this comes after analysis.
    """

    async def follow_up_all() -> list[list[Lookup]]:
        async with _collection(store, settings, keep_days) as (_, follow_up):
            time = now or datetime.now(UTC)
            return await asyncio.gather(*(follow_up(kind, time) for kind in NETWORK_NAMES))

    made = zip(NETWORK_NAMES.values(), asyncio.run(follow_up_all()), strict=True)
    return {name: lookups for name, lookups in made if lookups}


def collect_forever(
    store: Store, settings: CollectSettings, stop: threading.Event, *, keep_days: int | None = None
) -> None:
    """Polls, looks up and rechecks whatever is due, until `stop` is set, even in mid-call."""

    async def poll_until_stopped() -> None:
        async with _collection(store, settings, keep_days) as (poller, follow_up):
            jobs = [
                asyncio.create_task(_start_due_polls(store, poller)),
                *(asyncio.create_task(_keep_following_up(follow_up, k)) for k in NETWORK_NAMES),
            ]
            while not stop.is_set():
                await asyncio.sleep(_LOOK_FOR_STOP_SECONDS)
            for job in jobs:
                job.cancel()

    asyncio.run(poll_until_stopped())


@asynccontextmanager
async def _collection(
    store: Store, settings: CollectSettings, keep_days: int | None
) -> AsyncIterator[tuple[Poller, _FollowUp]]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_WAITING_THREADS))
    with Parsers() as parsers:
        async with Fetcher(settings) as fetcher:
            news = NewsCollector(store, fetcher, parsers, settings, keep_days)
            networks, keeper = Networks(store, fetcher, settings), Keeper(store, keep_days)
            discussion = Discussion(store, networks, keeper, settings)
            collectors: dict[str, Collector] = {
                "feed": news,
                "sitemap": news,
                STREAM: StreamCollector(
                    store, fetcher, networks.bluesky, keeper, settings.bluesky.stream_url
                ),
                **dict.fromkeys(NETWORK_NAMES, ListingCollector(networks, keeper)),
            }

            async def follow_up(kind: str, now: datetime) -> list[Lookup]:
                made = await discussion.look_up_due(kind, now)
                await recheck_due(store, networks, kind, now)
                return made

            try:
                yield Poller(store, collectors, settings), follow_up
            finally:
                # A poll that outlived its connections would store a teaser for a healthy page.
                unfinished = asyncio.all_tasks() - {asyncio.current_task()}
                for task in unfinished:
                    task.cancel()
                await asyncio.gather(*unfinished, return_exceptions=True)


async def _start_due_polls(store: Store, poller: Poller) -> None:
    polls: dict[str, asyncio.Task[None]] = {}
    while True:
        # Pruned before the sources are read, so that a poll just ended is not taken to be due.
        polls = {url: poll for url, poll in polls.items() if not poll.done()}
        async with _outlasting_the_store():
            for source in await asyncio.to_thread(store.sources):
                if source.url not in polls and is_due(source, datetime.now(UTC)):
                    polls[source.url] = asyncio.create_task(_poll_and_log(poller, source))
        await asyncio.sleep(_LOOK_FOR_DUE_SECONDS)


async def _keep_following_up(follow_up: _FollowUp, kind: str) -> None:
    while True:
        async with _outlasting_the_store():
            await follow_up(kind, datetime.now(UTC))
        await asyncio.sleep(_FOLLOW_UP_SECONDS)


async def _poll_and_log(poller: Poller, source: Source) -> None:
    async with _outlasting_the_store():
        outcome = await poller.poll(source)
        if outcome.error:
            logger.warning("%s: %s", display_url(source.url), outcome.error)
        elif outcome.new and source.kind != STREAM:
            logger.info("%s: %d new", display_url(source.url), outcome.new)


@asynccontextmanager
async def _outlasting_the_store() -> AsyncIterator[None]:
    """A full disk or a locked database pauses collection, and does not end it."""
    try:
        yield
    except Exception as error:
        logger.error("Collection pauses because the store failed: %s", error)
        await asyncio.sleep(_STORE_FAILURE_PAUSE_SECONDS)
