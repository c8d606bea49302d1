"""Dates as the desk shows them: never more exact than their source gave them."""

from dataclasses import dataclass
from datetime import datetime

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
    return _when(item.time, item.published)


def span_of(store: Store, story: Story) -> tuple[When, When]:
    """The dates of the story's first and last article."""
    started, updated = (
        _when(time, store.published_at(story.id, time)) for time in (story.started, story.updated)
    )
    return started, updated


def _when(time: datetime, published: Moment | None) -> When:
    if published and published.at == time:
        return When(published)
    return When(Moment(time.replace(second=0, microsecond=0), "minute"), first_seen=True)
