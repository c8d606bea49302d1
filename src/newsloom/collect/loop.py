"""Polls all sources side by side, once or for as long as the desk runs."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from newsloom.collect.fetch import Fetcher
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
_STORE_FAILURE_PAUSE_SECONDS = 30
# Name lookups block a thread each, and a few that hang must not hold up the rest.
_WAITING_THREADS = 32


def collect_once(
    store: Store,
    settings: CollectSettings,
    on_polled: Callable[[PollOutcome], object] = lambda _: None,
) -> list[PollOutcome]:
    """Polls every source, due or not, unless its server has asked for a pause.

    `on_polled` is called in this thread as each poll ends.
    """

    async def poll_all() -> list[PollOutcome]:
        outcomes = []
        async with _poller(store, settings) as poller:
            for finished in asyncio.as_completed(list(map(poller.poll, store.sources()))):
                outcomes.append(await finished)
                on_polled(outcomes[-1])
        return outcomes

    return asyncio.run(poll_all())


def collect_forever(store: Store, settings: CollectSettings, stop: threading.Event) -> None:
    """Polls each source whenever it is due, until `stop` is set. Polls under way are abandoned."""

    async def poll_until_stopped() -> None:
        async with _poller(store, settings) as poller:
            scheduler = asyncio.create_task(_start_due_polls(store, poller))
            while not stop.is_set():
                await asyncio.sleep(_LOOK_FOR_STOP_SECONDS)
            scheduler.cancel()

    asyncio.run(poll_until_stopped())


@asynccontextmanager
async def _poller(store: Store, settings: CollectSettings) -> AsyncIterator[Poller]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_WAITING_THREADS))
    with Parsers() as parsers:
        async with Fetcher(settings) as fetcher:
            news = NewsCollector(store, fetcher, parsers, settings)
            try:
                yield Poller(store, {"feed": news, "sitemap": news}, settings)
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


async def _poll_and_log(poller: Poller, source: Source) -> None:
    async with _outlasting_the_store():
        outcome = await poller.poll(source)
        if outcome.error:
            logger.warning("%s: %s", display_url(source.url), outcome.error)
        elif outcome.new:
            logger.info("%s: %d new", display_url(source.url), outcome.new)


@asynccontextmanager
async def _outlasting_the_store() -> AsyncIterator[None]:
    """A full disk or a locked database pauses collection, and does not end it."""
    try:
        yield
    except Exception as error:
        logger.error("Collection pauses because the store failed: %s", error)
        await asyncio.sleep(_STORE_FAILURE_PAUSE_SECONDS)
