"""One poll of one source: have it collected, then note how it went and when the next is due."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from newsloom.collect.collector import Collected, Collector, DelayedPages
from newsloom.collect.errors import RestingError, SourceError, explain
from newsloom.collect.polling.schedule import (
    after_failure,
    after_success,
    after_waiting,
    is_resting,
)
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store


@dataclass(frozen=True, slots=True)
class PollOutcome:
    """The source as the poll left it, and how many of its items were new."""

    source: Source
    new: int = 0
    delayed: DelayedPages | None = None

    @property
    def error(self) -> str | None:
        return self.source.error


class Poller:
    def __init__(
        self, store: Store, collectors: Mapping[str, Collector], settings: CollectSettings
    ) -> None:
        self._store = store
        self._collectors = collectors
        self._interval = timedelta(minutes=settings.poll_minutes)

    async def poll(self, source: Source) -> PollOutcome:
        """A failure of the source is an outcome like any other; only the store's can be raised."""
        if is_resting(source, datetime.now(UTC)):
            return PollOutcome(source)
        try:
            collected = await self._collect(source)
        except SourceError as error:
            collected = Collected(source, failure=error)
        except Exception as error:
            collected = Collected(source, failure=SourceError(explain(error, source.url)))
        after = self._after(collected, datetime.now(UTC))
        await asyncio.to_thread(self._store.update_source, source, after)
        return PollOutcome(after, collected.new, collected.delayed)

    def _after(self, collected: Collected, now: datetime) -> Source:
        failure = collected.failure
        if failure is None:
            return after_success(collected, now, self._interval)
        if isinstance(failure, RestingError) and failure.retry_after:
            return after_waiting(collected.source, str(failure), failure.retry_after, now)
        interval = collected.interval or self._interval
        return after_failure(collected.source, str(failure), failure.retry_after, now, interval)

    async def _collect(self, source: Source) -> Collected:
        if source.kind not in self._collectors:
            raise SourceError(f"This release cannot read a source of the kind {source.kind}.")
        return await self._collectors[source.kind].collect(source)
