"""One round of polls, and one of lookups and rechecks."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime

from newsloom.collect.networks.lookups import Lookup
from newsloom.collect.networks.names import NETWORK_NAMES
from newsloom.collect.polling.collection import Collection, run_collection
from newsloom.collect.polling.poller import PollOutcome
from newsloom.settings import CollectSettings
from newsloom.store import Store

_NEVER = datetime.min.replace(tzinfo=UTC)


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

    async def poll_all(collection: Collection) -> list[PollOutcome]:
        outcomes = []
        # Where a service allows only a few calls, those that have waited longest get them.
        sources = sorted(store.sources(), key=lambda source: source.last_success or _NEVER)
        polls = [asyncio.create_task(collection.poller.poll(source)) for source in sources]
        for finished in asyncio.as_completed(polls):
            outcomes.append(await finished)
            on_polled(outcomes[-1])
        return outcomes

    return run_collection(poll_all, store, settings, keep_days)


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

    async def follow_up_all(collection: Collection) -> list[list[Lookup]]:
        time = now or datetime.now(UTC)
        return await asyncio.gather(*(collection.follow_up(kind, time) for kind in NETWORK_NAMES))

    made = run_collection(follow_up_all, store, settings, keep_days)
    return {name: each for name, each in zip(NETWORK_NAMES.values(), made, strict=True) if each}
