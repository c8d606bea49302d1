"""Dates as the desk shows them: never more exact than their source gave them."""

from dataclasses import dataclass
from datetime import datetime

from newsloom.export import known_date, story_span
from newsloom.records import Item, Moment, Story
from newsloom.store import Store


@dataclass(frozen=True, slots=True)
class When:
    """A date of publication or, where there is none to believe, the time of first sight."""

    moment: Moment
    first_seen: bool = False

    @property
    def date(self) -> str:
        at, precision = self.moment.at, self.moment.precision
        if precision == "year":
            return str(at.year)
        if precision == "month":
            return f"{at:%B} {at.year}"
        return f"{at.day} {at:%b} {at.year}"

    @property
    def clock(self) -> str | None:
        return f"{self.moment.at:%H:%M}" if self.moment.precision in ("second", "minute") else None


def when_published(item: Item) -> When:
    return _when(known_date(item.time, item.published))


def span_of(store: Store, story: Story) -> tuple[When, When]:
    """The dates of the story's first and last article."""
    started, updated = story_span(store, story)
    return _when(started), _when(updated)


def _when(date: Moment | datetime) -> When:
    if isinstance(date, Moment):
        return When(date)
    return When(Moment(date.replace(second=0, microsecond=0), "minute"), first_seen=True)
