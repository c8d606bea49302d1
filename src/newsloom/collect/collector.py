"""What the poller asks of whatever reads one kind of source."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Protocol

from newsloom.collect.errors import SourceError
from newsloom.records import Source


@dataclass(frozen=True, slots=True)
class Harvest:
    """`source` carries what the next poll should start from, and is saved after the items are.

    `new` counts the items that the store lacked, `fresh` those that this source had not shown
    before. `gap` says that nothing it showed last time was left, so items may have been missed.
    `failure` is what ended the poll halfway. `again` takes the place of the usual interval.
    """

    source: Source
    new: int = 0
    fresh: int = 0
    gap: bool = False
    failure: SourceError | None = None
    again: timedelta | None = None


class Collector(Protocol):
    async def collect(self, source: Source) -> Harvest:
        """Store the source's new items, or raise `SourceError`."""
