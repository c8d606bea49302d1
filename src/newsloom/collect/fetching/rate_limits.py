"""How long an answer asks that its server be left alone. Each service has its own headers."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta

from newsloom.dates import parse_moment

LONGEST_PAUSE = timedelta(days=1)
_UNSTATED_PAUSE = timedelta(minutes=1)
_PREFIXES = ("X-RateLimit", "RateLimit", "X-Rate-Limit")
_NUMBER = re.compile(r"[0-9]{1,12}(\.[0-9]+)?")
_EARLIEST_UNIX_TIME = 1e9


def pause_after(status: int, headers: Mapping[str, str], now: datetime) -> timedelta | None:
    asked = [parse_retry_after(headers.get("Retry-After", ""), now)] if status >= 400 else []
    for prefix in _PREFIXES:
        left = headers.get(f"{prefix}-Remaining", "")
        is_used_up = float(left) < 1 if _NUMBER.fullmatch(left) else status == 429
        if is_used_up:
            asked.append(_until_reset(headers.get(f"{prefix}-Reset", ""), now))
    longest = max((pause for pause in asked if pause and pause > timedelta()), default=None)
    if longest is None:
        return _UNSTATED_PAUSE if status == 429 else None
    return min(longest, LONGEST_PAUSE)


def parse_retry_after(header: str, now: datetime) -> timedelta | None:
    """The header holds either seconds or a date."""
    if header.isdecimal():
        seconds = float(header)
    elif moment := parse_moment(header):
        seconds = max((moment.at - now).total_seconds(), 0)
    else:
        return None
    return timedelta(seconds=min(seconds, LONGEST_PAUSE.total_seconds()))


def _until_reset(reset: str, now: datetime) -> timedelta | None:
    """Reddit gives seconds from now, Bluesky and X give Unix seconds, and Mastodon a date."""
    if _NUMBER.fullmatch(reset):
        seconds = float(reset)
        return timedelta(seconds=seconds - now.timestamp() * (seconds > _EARLIEST_UNIX_TIME))
    moment = parse_moment(reset)
    return moment.end - now if moment else None
