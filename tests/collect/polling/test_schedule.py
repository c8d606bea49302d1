from datetime import UTC, datetime, timedelta

import pytest

from newsloom.collect.collector import Collected
from newsloom.collect.fetching.rate_limits import parse_retry_after
from newsloom.collect.polling.schedule import after_success, is_due, next_poll
from newsloom.records import Source

NOW = datetime(2026, 5, 1, 12, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


def test_backoff_doubles_up_to_a_ceiling_and_never_gives_up():
    waits = [next_poll(NOW, 10 * MINUTE, failures) - NOW for failures in (0, 1, 2, 3, 5, 10**6)]
    assert [wait / MINUTE for wait in waits] == [10, 10, 20, 40, 120, 120]


def test_failure_never_shortens_a_long_interval():
    assert next_poll(NOW, 600 * MINUTE, failures=3) == NOW + 600 * MINUTE


def test_retry_after_lengthens_the_wait_but_does_not_shorten_it():
    assert next_poll(NOW, 10 * MINUTE, 1, 300 * MINUTE) == NOW + 300 * MINUTE
    assert next_poll(NOW, 10 * MINUTE, 1, MINUTE) == NOW + 10 * MINUTE


@pytest.mark.parametrize(
    ("header", "wait"),
    [
        ("120", 2 * MINUTE),
        ("Fri, 01 May 2026 12:30:00 GMT", 30 * MINUTE),
        ("9" * 400, timedelta(days=1)),
        ("later", None),
        ("", None),
    ],
)
def test_retry_after_is_seconds_or_a_date_and_at_most_a_day(header, wait):
    assert parse_retry_after(header, NOW) == wait


def test_source_polled_in_the_future_is_due_because_the_clock_was_wrong():
    assert not is_due(Source(url="u", last_polled=NOW, next_poll=NOW + MINUTE), NOW)
    assert is_due(Source(url="u", last_polled=NOW + MINUTE, next_poll=NOW + 2 * MINUTE), NOW)


def wait_after(polls, **collected):
    source = Source(url="u", polls=1)
    for _ in range(polls):
        source = after_success(Collected(source, **collected), NOW, 10 * MINUTE)
    return (source.next_poll - NOW) / MINUTE


def test_interval_follows_the_source_within_bounds():
    assert wait_after(1, fresh=2) < 10 < wait_after(1)
    assert (wait_after(50, fresh=2), wait_after(50)) == (2.5, 30)


def test_gap_brings_the_shortest_interval_at_once():
    assert wait_after(1, fresh=20, gap=True) == 2.5
