"""When to poll, and how. These decisions are handed the time and do no I/O."""

from datetime import datetime, timedelta

from newsloom.dates import parse_moment
from newsloom.records import Source

FULL_FETCH_EVERY = 6
_LONGEST_BACKOFF = timedelta(hours=2)
_LONGEST_RETRY_AFTER = timedelta(days=1)


def is_due(source: Source, now: datetime) -> bool:
    clock_was_set_back = source.last_polled is not None and source.last_polled > now
    return source.next_poll is None or source.next_poll <= now or clock_was_set_back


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
