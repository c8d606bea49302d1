"""Time as the stories see it: days since 1970, by each item's own date."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import floor
from typing import Self

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# No item joins a story from which it lies further than this.
REACH_DAYS = 5
# A story may run this long on either side of its middle before its age counts against it.
_NATURAL_SPREAD_DAYS = 2


def days_since_epoch(time: datetime) -> float:
    return (time - _EPOCH) / timedelta(days=1)


def start_of_day(day: int) -> datetime:
    return _EPOCH + timedelta(days=day)


def days_in_reach(time: datetime) -> range:
    day = floor(days_since_epoch(time))
    return range(day - REACH_DAYS, day + REACH_DAYS + 1)


@dataclass(frozen=True, slots=True)
class Span:
    """When the articles of a story appeared."""

    first: float
    last: float
    total: float
    articles: int

    @classmethod
    def at(cls, time: datetime) -> Self:
        day = days_since_epoch(time)
        return cls(day, day, day, 1)

    def __add__(self, other: "Span") -> "Span":
        return Span(
            min(self.first, other.first),
            max(self.last, other.last),
            self.total + other.total,
            self.articles + other.articles,
        )

    def gap(self, other: "Span") -> float:
        """Days of silence between the two; or more, so that no story drifts on for weeks."""
        silence = max(self.first - other.last, other.first - self.last, 0.0)
        drift = abs(self.total / self.articles - other.total / other.articles)
        return max(silence, drift - _NATURAL_SPREAD_DAYS)
