"""When to poll, and how. These decisions are handed the time and do no I/O."""

from dataclasses import replace
from datetime import datetime, timedelta

from newsloom.collect.collector import Harvest
from newsloom.dates import parse_moment
from newsloom.records import Source

FULL_FETCH_EVERY = 6
FASTEST_PACE, SLOWEST_PACE = 0.25, 3.0
_LONGEST_BACKOFF = timedelta(hours=2)
_LONGEST_RETRY_AFTER = timedelta(days=1)


def is_due(source: Source, now: datetime) -> bool:
    return source.next_poll is None or source.next_poll <= now or _clock_was_set_back(source, now)


def is_resting(source: Source, now: datetime) -> bool:
    """Whether the server has asked to be left alone for longer."""
    return (source.rests_until or now) > now and not _clock_was_set_back(source, now)


def _clock_was_set_back(source: Source, now: datetime) -> bool:
    return source.last_polled is not None and source.last_polled > now


def after_success(harvest: Harvest, now: datetime, interval: timedelta) -> Source:
    source, pace = harvest.source, _pace(harvest)
    return replace(
        source,
        pace=pace,
        last_polled=now,
        next_poll=next_poll(now, harvest.again or interval * pace),
        rests_until=None,
        last_success=now,
        last_new=now if harvest.fresh else source.last_new,
        last_gap=now if harvest.gap else source.last_gap,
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


def _pace(harvest: Harvest) -> float:
    """Quick to speed up and slow to relax, since news comes in bursts."""
    if harvest.gap:
        return FASTEST_PACE
    # All is fresh at the first poll, which says nothing of the source's pace.
    if not harvest.source.polls:
        return harvest.source.pace
    pace = harvest.source.pace * (0.6 if harvest.fresh else 1.15)
    return min(max(pace, FASTEST_PACE), SLOWEST_PACE)


def next_poll(
    now: datetime, interval: timedelta, failures: int = 0, retry_after: timedelta | None = None
) -> datetime:
    """The wait doubles with each failure in a row, up to a ceiling: no source is given up."""
    backoff = min(interval * 2 ** min(max(failures - 1, 0), 16), _LONGEST_BACKOFF)
    return now + max(interval, backoff, retry_after or interval)


def conditional_headers(source: Source) -> dict[str, str]:
    # Some servers answer 304 for ever, so now and then they are not given the chance.
    if source.polls % FULL_FETCH_EVERY == 0:
        return {}
    validators = {"If-None-Match": source.etag, "If-Modified-Since": source.last_modified}
    return {name: value for name, value in validators.items() if value}


def parse_retry_after(header: str, now: datetime) -> timedelta | None:
    """The header holds either seconds or a date."""
    if header.isdecimal():
        seconds = float(header)
    elif moment := parse_moment(header):
        seconds = max((moment.at - now).total_seconds(), 0)
    else:
        return None
    return timedelta(seconds=min(seconds, _LONGEST_RETRY_AFTER.total_seconds()))
