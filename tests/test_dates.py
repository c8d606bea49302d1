from datetime import UTC, datetime
from email.utils import format_datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.dates import parse_moment, readings
from newsloom.records import Moment

SPELLINGS = {
    "2024": ["2024", "2024.0"],
    "2024-03": ["2024-03", "March 2024", "03/2024", "2024年3月"],
    "2024-03-25": [
        *("2024-03-25", " 2024/3/25 ", "20240325", "45376", "25.03.2024", "3/25/24", "25-03-2024"),
        *("25 Mar 2024", "March 25th, 2024", "25-Mar-24", "Mon, 2024-03-25", "2024年3月25日"),
        *("25. März 2024", "25 de marzo de 2024", "25 марта 2024"),
    ],
    "2024-03-25T17:30+00:00": [
        *("2024-03-25T17:30", "2024-03-25 19:30+02:00", "202403251730", "3/25/2024 5:30 PM"),
        *("March 25, 2024 at 1:30 p.m. ET", "5:30 PM · Mar 25, 2024", "17:30 Mar 25 2024"),
        *("Tue, 26 Mar 24 00:30 GMT+7", "25 Mar 2024 23:00 UTC+5:30"),
    ],
    "2024-03-25T17:30:05+00:00": [
        *("2024-03-25T17:30:05Z", "2024-03-25T17:30:05.123456789Z", "20240325T173005Z"),
        *("2024-03-25 17:30:05 UTC", "2024-03-25 18:30:05 +0100 CET", "20240325173005"),
        *("Mon, 25 Mar 2024 09:30:05 PST", "Mon, 25 Mar 2024 13:30:05 edt"),
        *("Mon Mar 25 17:30:05 +0000 2024", "Mon Mar 25 13:30:05 EDT 2024"),
        "Mon Mar 25 2024 18:30:05 GMT+0100 (Central European Standard Time)",
        *("Monday, 25-Mar-24 17:30:05 GMT", "lun., 25 mars 2024 18:30:05 +0100"),
        *("1711387805", "1711387805.4", "1711387805123", "1711387805123456789", "45376,7292245"),
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, iso) for iso, texts in SPELLINGS.items() for text in texts]
)
def test_each_spelling_gives_its_moment_at_its_own_precision(text, expected):
    assert parse_moment(text).isoformat() == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", "soon", "yesterday", "5 days ago", "March 5", "09:30", "12", "0", "2024-00-10"),
        *("2024-02-30", "30 Feb 24", "31 Feb 2024", "2024-03-25 25:00", "13/13/2024", "24-03-01"),
        *("0001-01-01T00:00:00Z", "9999-12-31", "March 2024 10:00", "1" * 5000),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_no_certain_date_is_none(text):
    assert parse_moment(text) is None


def test_day_and_month_are_never_guessed():
    assert parse_moment("01/02/2024") is None
    assert parse_moment("02/02/2024").isoformat() == "2024-02-02"
    assert parse_moment("01/02/2024", order="dmy").isoformat() == "2024-02-01"
    assert parse_moment("01/02/2024", order="mdy").isoformat() == "2024-01-02"
    assert parse_moment("25/02/2024", order="mdy") is None


def test_readings_show_which_orders_a_date_allows():
    assert list(readings("01/02/2024 10:00")) == ["dmy", "mdy"]
    assert list(readings("02/25/2024")) == ["mdy"]
    assert readings("25 Feb 2024") == {}


def test_zone_applies_only_to_times_that_name_none():
    def in_tokyo(text):
        return parse_moment(text, zone=ZoneInfo("Asia/Tokyo")).isoformat()

    assert in_tokyo("2024-03-25 09:00") == "2024-03-25T00:00+00:00"
    assert in_tokyo("2024-03-25 09:00Z") == "2024-03-25T09:00+00:00"
    assert in_tokyo("2024-03-25") == "2024-03-25"
    assert in_tokyo("1711387805") == "2024-03-25T17:30:05+00:00"


def test_zone_name_with_several_meanings_leaves_only_the_day():
    assert parse_moment("Mon, 25 Mar 2024 09:30:05 IST").isoformat() == "2024-03-25"


def test_twelve_am_is_midnight_and_twelve_pm_is_noon():
    assert parse_moment("2024-03-25 12:10 AM").at.hour == 0
    assert parse_moment("2024-03-25 12:10 PM").at.hour == 12


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(100_000_000, 4_000_000_000))
def test_an_instant_comes_back_from_every_standard_form(seconds):
    at = datetime.fromtimestamp(seconds, UTC)
    for text in (at.isoformat(), format_datetime(at), str(seconds), f"{at:%a %b %d %T %z %Y}"):
        assert parse_moment(text) == Moment(at)


PIECES = [*"0123456789-/.:,+ TZ٣²", "2024", "Mar", "PM", "GMT", "ET", "12", "99", "марта", "\0"]


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_none_or_a_moment_that_reads_back(text):
    moment = parse_moment(text)
    assert moment is None or parse_moment(moment.isoformat()) == moment


@pytest.mark.parametrize(
    "text",
    [
        "25.03.2024, 17:30 Uhr",
        "25/03/2024 17h30",
        "25.3.2024. 17:30",
        "2024-03-25T18:30+01:00[Europe/Berlin]",
    ],
)
def test_time_of_day_is_kept_in_continental_and_java_spellings(text):
    assert parse_moment(text).isoformat() == "2024-03-25T17:30+00:00"
