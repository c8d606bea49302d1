"""Dates as the desk shows them: in the editor's zone, and never more exact than they were given."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from newsloom.export import known_date
from newsloom.records import Item, Moment, Period


@dataclass(frozen=True, slots=True)
class When:
    """A date of publication or, where there is none to believe, the time of first sight."""

    moment: Moment
    first_seen: bool = False

    @classmethod
    def at(cls, instant: datetime, *, first_seen: bool = False) -> Self:
        return cls(Moment(instant.replace(second=0, microsecond=0), "minute"), first_seen)

    @classmethod
    def of(cls, known: Moment | datetime) -> Self:
        """From what `known_date` gives."""
        return cls(known) if isinstance(known, Moment) else cls.at(known, first_seen=True)

    @classmethod
    def published(cls, item: Item) -> Self:
        return cls.of(known_date(item.time, item.published))

    @classmethod
    def starting(cls, period: Period) -> Self:
        is_days = period.end - period.start >= timedelta(days=1)
        return cls(Moment(period.start, "day" if is_days else "minute"))

    @property
    def has_time(self) -> bool:
        return self.moment.precision in ("second", "minute")


@dataclass(frozen=True, slots=True)
class Clock:
    """With no `zone`, it shows this machine's time."""

    now: datetime
    zone: ZoneInfo | None

    @property
    def zone_name(self) -> str:
        return self.zone.key if self.zone else f"this machine’s zone, now {self._local:%Z}"

    @property
    def dateline(self) -> str:
        return f"{self._local:%A} {self._local.day} {self._local:%B %Y, %H:%M %Z}"

    def day(self, when: When) -> date:
        """A date without a time is a day of the calendar, which no zone moves."""
        return (when.moment.at.astimezone(self.zone) if when.has_time else when.moment.at).date()

    def date(self, when: When) -> str:
        at = self.day(when)
        if when.moment.precision == "year":
            return str(at.year)
        if when.moment.precision == "month":
            return f"{at:%B} {at.year}"
        return f"{at.day} {at:%b}" + ("" if at.year == self._local.year else f" {at.year}")

    def time(self, when: When) -> str | None:
        return f"{when.moment.at.astimezone(self.zone):%H:%M}" if when.has_time else None

    @property
    def _local(self) -> datetime:
        return self.now.astimezone(self.zone)


def duration(length: timedelta) -> str:
    """Rounded down, so that it can follow "at least"."""
    hours, seconds = divmod(int(length.total_seconds()), 3600)
    if hours >= 48:
        return f"{hours // 24:,} days"
    parts = [
        f"{number} {unit}" for number, unit in ((hours, "h"), (seconds // 60, "min")) if number
    ]
    return " ".join(parts) or f"{seconds} s"
