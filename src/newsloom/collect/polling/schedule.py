"""When to poll. These decisions are handed the time and do no I/O."""

from dataclasses import replace
from datetime import datetime, timedelta

from newsloom.collect.collector import Collected
from newsloom.records import Source

FASTEST_PACE, SLOWEST_PACE = 0.25, 3.0
_LONGEST_BACKOFF = timedelta(hours=2)


def is_due(source: Source, now: datetime) -> bool:
    return source.next_poll is None or source.next_poll <= now or _clock_was_set_back(source, now)


def is_resting(source: Source, now: datetime) -> bool:
    """Whether the server has asked to be left alone for longer."""
    return (source.rests_until or now) > now and not _clock_was_set_back(source, now)


def _clock_was_set_back(source: Source, now: datetime) -> bool:
    return source.last_polled is not None and source.last_polled > now


def after_success(collected: Collected, now: datetime, interval: timedelta) -> Source:
    source, pace = collected.source, _pace(collected)
    return replace(
        source,
        pace=pace,
        last_polled=now,
        next_poll=next_poll(now, collected.interval or interval * pace),
        rests_until=None,
        last_success=now,
        last_new=now if collected.fresh else source.last_new,
        last_gap=now if collected.gap else source.last_gap,
        polls=source.polls + 1,
        failures=0,
        error=None,
    )


def after_failure(
    source: Source, error: str, retry_after: timedelta | None, now: datetime, interval: timedelta
) -> Source:
    return replace(
        source,
        last_polled=now,
        next_poll=next_poll(now, interval, source.failures + 1, retry_after),
        rests_until=now + retry_after if retry_after else None,
        failures=source.failures + 1,
        error=error,
    )


def after_waiting(source: Source, reason: str, wait: timedelta, now: datetime) -> Source:
    """A source that only has to wait for its service's turn has not failed, and comes next."""
    return replace(
        source, last_polled=now, next_poll=now + wait, rests_until=now + wait, error=reason
    )


def _pace(collected: Collected) -> float:
    """Quick to speed up and slow to relax, since news comes in bursts."""
    if collected.gap:
        return FASTEST_PACE
    # All is fresh at the first poll, which says nothing of the source's pace.
    if not collected.source.polls:
        return collected.source.pace
    pace = collected.source.pace * (0.6 if collected.fresh else 1.15)
    return min(max(pace, FASTEST_PACE), SLOWEST_PACE)


def next_poll(
    now: datetime, interval: timedelta, failures: int = 0, retry_after: timedelta | None = None
) -> datetime:
    """The wait doubles with each failure in a row, up to a ceiling: no source is given up."""
    backoff = min(interval * 2 ** min(max(failures - 1, 0), 16), _LONGEST_BACKOFF)
    return now + max(interval, backoff, retry_after or interval)
