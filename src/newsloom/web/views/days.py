"""A range of days of the editor's calendar."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Annotated, Self, TypeAlias

from pydantic import Field, model_validator

from newsloom.errors import NewsloomError
from newsloom.web.clock import Clock, When
from newsloom.web.views.fields import Fields

_Day: TypeAlias = Annotated[date, Field(ge=date(1600, 1, 1), le=date(2200, 1, 1))]
_A_DAY = timedelta(days=1)


class Days(Fields):
    """`since` and `until` are days in the editor's zone, both included."""

    since: _Day | None = None
    until: _Day | None = None

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.since and self.until and self.until < self.since:
            raise NewsloomError("The period ends before it begins. Swap its two dates.")
        return self

    def span(self, clock: Clock) -> tuple[datetime | None, datetime | None]:
        """From when until before when to ask the store. See `span_is_too_wide`."""
        since, until = self.since, self.until
        return (
            min(_midnight(since, clock.zone), _midnight(since, UTC)) if since else None,
            _midnight(until + _A_DAY, clock.zone) if until else None,
        )

    def span_is_too_wide(self, clock: Clock) -> bool:
        """West of UTC it is, since a date without a time is stored as midnight in UTC."""
        ends = filter(None, (self.since, self.until and self.until + _A_DAY))
        return any(_midnight(day, clock.zone) > _midnight(day, UTC) for day in ends)

    def include(self, when: When, clock: Clock) -> bool:
        return (self.since or date.min) <= clock.day(when) <= (self.until or date.max)

    def shifted(self, times: int) -> dict[str, date]:
        """The range of the same length so many times later, if this one has both ends."""
        if not (self.since and self.until):
            return {}
        by = times * (self.until - self.since + _A_DAY)
        return {"since": self.since + by, "until": self.until + by}


def _midnight(day: date, zone: tzinfo | None) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)
