"""What the poller asks of whatever reads one kind of source."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from newsloom.collect.errors import SourceError
from newsloom.records import Item, Source


@dataclass(frozen=True, slots=True)
class DelayedPages:
    """Articles' pages that a site's Crawl-delay holds back, the first of them `until` then."""

    count: int
    until: datetime


@dataclass(frozen=True, slots=True)
class Collected:
    """`source` carries what the next poll should start from, and is saved after the items are.

    `new` counts the items that the store lacked, `fresh` those that this source had not shown
    before. `gap` says that nothing it showed last time was left, so items may have been missed.
    `failure` is what ended the poll halfway. `interval` takes the place of the usual one.
    """

    source: Source
    new: int = 0
    fresh: int = 0
    gap: bool = False
    failure: SourceError | None = None
    interval: timedelta | None = None
    delayed: DelayedPages | None = None


class Collector(Protocol):
    async def collect(self, source: Source) -> Collected:
        """Store the source's new items, or raise `SourceError`."""


def is_too_old(item: Item, keep_days: int | None) -> bool:
    """Whether a collector skips the item. One dated only to its day may be from the day's end."""
    if keep_days is None or item.published is None:
        return False
    return item.first_seen - item.published.end > timedelta(days=keep_days)
