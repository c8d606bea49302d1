"""Keeps doing whatever is due, for as long as the desk runs."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from newsloom.collect.networks.names import NETWORK_NAMES, STREAM
from newsloom.collect.polling.collection import Collection, run_collection
from newsloom.collect.polling.poller import PollOutcome
from newsloom.collect.polling.schedule import is_due
from newsloom.credentials import display_url
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store

logger = logging.getLogger(__name__)

_LOOK_FOR_DUE_SECONDS = 1.0
_LOOK_FOR_STOP_SECONDS = 0.05
_FOLLOW_UP_SECONDS = 30.0
_STORE_FAILURE_PAUSE_SECONDS = 30


def collect_forever(
    store: Store, settings: CollectSettings, stop: threading.Event, *, keep_days: int | None = None
) -> None:
    """Polls, looks up and rechecks whatever is due, until `stop` is set, even in mid-call."""

    async def run_until_stopped(collection: Collection) -> None:
        jobs = [
            asyncio.create_task(_keep_polling(collection)),
            *(asyncio.create_task(_keep_following_up(collection, kind)) for kind in NETWORK_NAMES),
        ]
        while not stop.is_set():
            await asyncio.sleep(_LOOK_FOR_STOP_SECONDS)
        for job in jobs:
            job.cancel()

    run_collection(run_until_stopped, store, settings, keep_days)


async def _keep_polling(collection: Collection) -> None:
    polls: dict[str, asyncio.Task[None]] = {}
    while True:
        # Pruned before the sources are read, so that a poll just ended is not taken to be due.
        polls = {url: poll for url, poll in polls.items() if not poll.done()}
        async with _outlasting_the_store():
            for source in await asyncio.to_thread(collection.store.sources):
                if source.url not in polls and is_due(source, datetime.now(UTC)):
                    polls[source.url] = asyncio.create_task(_poll(collection, source))
        await asyncio.sleep(_LOOK_FOR_DUE_SECONDS)


async def _keep_following_up(collection: Collection, kind: str) -> None:
    while True:
        async with _outlasting_the_store():
            await collection.follow_up(kind, datetime.now(UTC))
        await asyncio.sleep(_FOLLOW_UP_SECONDS)


async def _poll(collection: Collection, source: Source) -> None:
    async with _outlasting_the_store():
        outcome = await collection.poller.poll(source)
        if outcome.error:
            logger.warning("%s: %s", display_url(source.url), outcome.error)
        elif outcome.new and source.kind != STREAM:
            logger.info("%s: %d new", display_url(source.url), outcome.new)
        await _read_delayed_pages(collection, outcome)


async def _read_delayed_pages(collection: Collection, outcome: PollOutcome) -> None:
    """Uses the time until the next poll for the pages that a Crawl-delay has held back."""
    source = outcome.source
    delayed = None if source.rests_until else outcome.delayed
    while delayed and source.next_poll and delayed.until < source.next_poll:
        await asyncio.sleep((delayed.until - datetime.now(UTC)).total_seconds())
        delayed = await collection.news.read_delayed_pages(source)


@asynccontextmanager
async def _outlasting_the_store() -> AsyncIterator[None]:
    """A full disk or a locked database pauses collection, and does not end it."""
    try:
        yield
    except Exception as error:
        logger.error("Collection pauses because the store failed: %s", error)
        await asyncio.sleep(_STORE_FAILURE_PAUSE_SECONDS)
