"""Dates as feeds, networks and spreadsheets write them, read without losing their precision."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import Any, Literal, TypeAlias
from zoneinfo import ZoneInfo

from newsloom.records import Moment, Precision

DateOrder: TypeAlias = Literal["dmy", "mdy"]

_LONGEST = 80
# Years outside these are placeholders, such as 0001-01-01 and 9999-12-31.
_YEARS = range(1600, 2200)
_MONTH_LANGUAGES = ["en", "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv", "tr", "uk"]
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_UNIX_TICKS_BY_DIGITS = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 16: 10**6, 19: 10**9}

# The American names are RFC 822's. IST is left out: it is India, Ireland and Israel.
_ZONE_NAMES = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "PDT MST", -6: "MDT CST", -5: "CDT EST", -4: "EDT",
    -3: "ADT ART BRT", 0: "Z UT UTC GMT WET", 1: "BST CET MEZ WAT WEST",
    2: "CAT CEST EET MESZ SAST", 3: "EAT EEST MSK TRT", 5: "PKT", 7: "ICT WIB",
    8: "AWST HKT MYT PHT SGT", 9: "JST KST", 9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT",
    12: "NZST", 13: "NZDT",
}  # fmt: skip
_ZONES = {
    name: timezone(timedelta(hours=hours))
    for hours, names in _ZONE_NAMES.items()
    for name in names.split()
}
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}

_ISO = re.compile(
    r"(?:\d{4}-\d\d-\d\d(?P<minute>[T ]\d\d:\d\d(?P<second>:\d\d(?:[.,]\d+)?)?(?:Z|[+-][\d:]+)?)?"
    r"|(?P<compact>\d{8}T\d{6}(?:Z|[+-]\d+)?))"
)
_NUMBER = re.compile(r"(\d+)(?:[.,](\d+))?")
_CLOCK = re.compile(
    r"""(?:(?<=\d)T|\bat\ |(?<![\d:]))
    (?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?
    (?:\ ?(?P<half>[ap])\.?m\b\.?|\ Uhr)?
    (?:\ ?(?:GMT|UTC?)?\ ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?\b(?:\ [A-Z]+)?
      |\ ?(?P<zone>Z|[A-Z]{2,4})(?=$|,|\ \(|\ \d{4}$|\ [^\W\d]))?
    (?:\ \([^)]*\)|(?(sign)\[[\w/]+\]))?""",
    re.VERBOSE | re.IGNORECASE,
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?[ ,]", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?)[.日]?|月)?")
# 24-03-01 is not taken: with hyphens, the year comes first as often as last.
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)(?:[-/.] ?(\d{4})\.?|[/.](\d\d))")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_NAMED_MONTH = re.compile(r"(?=.*[^\W\d]{3})(\D*\d\d?\D+\d\d(\d\d)?|\D*\d{4}(\D+\d\d?)?)\D*")


def parse_moment(text: str, *, order: DateOrder | None = None, zone: tzinfo = UTC) -> Moment | None:
    """The moment that `text` names, or None if it names none for certain.

    Without an `order`, 01/02/2024 is None and 25/02/2024 is read. `zone` is for times that name
    none. A date without a time is a day of the calendar, which no zone moves.
    """
    if len(text) > _LONGEST:
        return None
    try:
        if iso := _ISO.fullmatch(text):
            return _from_iso(iso, zone)
        text = " ".join(text.split())
        if number := _NUMBER.fullmatch(text):
            return _from_number(number[1], number[2] or "0", zone)
        return _from_words(text, order, zone)
    except (ValueError, OverflowError):
        return None


def readings(text: str) -> dict[DateOrder, Moment]:
    """What `text` means in each order of day and month. Empty if it has no such order."""
    if len(text) > _LONGEST or not _YEAR_LAST.fullmatch(_split(" ".join(text.split()))[0]):
        return {}
    orders: tuple[DateOrder, ...] = ("dmy", "mdy")
    return {order: moment for order in orders if (moment := parse_moment(text, order=order))}


def _moment(at: datetime, precision: Precision, zone: tzinfo = UTC) -> Moment:
    if at.year not in _YEARS:
        raise ValueError(at)
    if at.tzinfo is None or at.microsecond:
        at = at.replace(microsecond=0, tzinfo=at.tzinfo or zone)
    return Moment(at.astimezone(UTC), precision)


def _from_iso(iso: re.Match[str], zone: tzinfo) -> Moment:
    at = datetime.fromisoformat(iso.string)
    if iso["second"] or iso["compact"]:
        return _moment(at, "second", zone)
    return _moment(at, "minute", zone) if iso["minute"] else _moment(at, "day")


def _from_number(whole: str, fraction: str, zone: tzinfo) -> Moment:
    digits = len(whole)
    if digits == 4 and not int(fraction):
        return _calendar(int(whole))
    if digits == 5:
        seconds = round(float(f"{whole}.{fraction}") * 86_400)
        at = _EXCEL_EPOCH + timedelta(seconds=seconds)
        if seconds % 86_400:
            return _moment(at.replace(tzinfo=zone), "second")
        return _moment(at, "day")
    if digits == 8:
        return _moment(datetime.fromisoformat(whole), "day")
    if digits in (12, 14) and whole.startswith(("19", "20")):
        at = datetime.fromisoformat(f"{whole[:8]}T{whole[8:]}")
        return _moment(at, "second" if digits == 14 else "minute", zone)
    if ticks := _UNIX_TICKS_BY_DIGITS.get(digits):
        return _moment(_UNIX_EPOCH + timedelta(seconds=int(whole) // ticks), "second")
    raise ValueError(whole)


def _from_words(text: str, order: DateOrder | None, zone: tzinfo) -> Moment:
    words, clock = _split(text)
    date = _date(words, order)
    if date is None or (clock and date.precision != "day"):
        raise ValueError(text)
    if not clock:
        return date
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] in "pP")
    if (named_zone := _zone_of(clock, zone)) is None:
        # The day is still known, and claims no hour that may be wrong.
        return date
    at = datetime.combine(date.at, time(hour, int(clock["minute"]), int(clock["second"] or 0)))
    return _moment(at, "second" if clock["second"] else "minute", named_zone)


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    """The date, and the time of day wherever it stands: Twitter writes it before the year."""
    clock = _CLOCK.search(text)
    if clock:
        text = text[: clock.start()].rstrip() + text[clock.end() :]
    return _WEEKDAY.sub("", text).strip(" ,-–·|"), clock


def _zone_of(clock: re.Match[str], default: tzinfo) -> tzinfo | None:
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(offset if clock["sign"] == "+" else -offset)
    if not clock["zone"]:
        return default
    name = clock["zone"].upper()
    return ZoneInfo(_REGIONS[name]) if name in _REGIONS else _ZONES.get(name)


@lru_cache(maxsize=16_384)
def _date(text: str, order: DateOrder | None) -> Moment | None:
    with suppress(ValueError):
        if parts := _YEAR_FIRST.fullmatch(text):
            return _calendar(*(int(part) for part in parts.groups() if part))
        if parts := _MONTH_YEAR.fullmatch(text):
            return _calendar(int(parts[2]), int(parts[1]))
        if parts := _YEAR_LAST.fullmatch(text):
            first, second = int(parts[1]), int(parts[2])
            if order is None and first != second and max(first, second) <= 12:
                return None
            day_first = order == "dmy" if order else first > 12
            day, month = (first, second) if day_first else (second, first)
            # Two digits stand for 1969 to 2068, as in POSIX.
            year = int(parts[3]) if parts[3] else 1969 + (int(parts[4]) - 69) % 100
            return _calendar(year, month, day)
        if _NAMED_MONTH.fullmatch(text):
            found = _month_name_parser().get_date_data(text)
            # The library would make 2030 of "30 Feb 24"; a year of two digits stands last.
            if (at := found.date_obj) and (str(at.year) in text or text.endswith(f"{at:%y}")):
                has_day = found.period == "day"
                return _calendar(at.year, at.month, at.day if has_day else None)
    return None


def _calendar(year: int, month: int | None = None, day: int | None = None) -> Moment:
    if month == 0 or day == 0:
        raise ValueError(month, day)
    precision: Precision = "day" if day else "month" if month else "year"
    return _moment(datetime(year, month or 1, day or 1, tzinfo=UTC), precision)


@cache
def _month_name_parser() -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=_MONTH_LANGUAGES,
        use_given_order=True,
        try_previous_locales=False,
        settings={
            "PARSERS": ["absolute-time"],
            "REQUIRE_PARTS": ["month", "year"],
            "PREFER_DAY_OF_MONTH": "first",
        },
    )
