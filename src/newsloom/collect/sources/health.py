"""How a source is doing, in words for an editor."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from newsloom.collect.durations import span_in_words
from newsloom.collect.polling.schedule import is_resting
from newsloom.records import Source

State: TypeAlias = Literal["new", "working", "quiet", "overdue", "resting", "failing"]

_QUIET_AFTER = timedelta(days=3)
_OVERDUE_AFTER = timedelta(minutes=30)
_GAP_SHOWN_FOR = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Health:
    state: State
    line: str


def health_of(source: Source, now: datetime) -> Health:
    if source.error:
        return _failing(source, now)
    if source.last_polled is None:
        return Health("new", "Not checked yet.")
    checked = f"{span_in_words(now - source.last_polled)} ago"
    if source.next_poll and now - source.next_poll > _OVERDUE_AFTER:
        return Health("overdue", f"Last checked {checked}. Is `newsloom serve` running?")
    if source.last_new is None:
        return Health("quiet", f"Answers, but has shown no items yet. Checked {checked}.")
    silence = now - source.last_new
    if silence > _QUIET_AFTER:
        return Health("quiet", f"Answers, but has had nothing new for {span_in_words(silence)}.")
    line = f"Working. Checked {checked}; the last new item came {span_in_words(silence)} ago."
    if source.last_gap and now - source.last_gap < _GAP_SHOWN_FOR:
        line += f" Items may have been missed {span_in_words(now - source.last_gap)} ago."
    return Health("working", line)


def _failing(source: Source, now: datetime) -> Health:
    ahead = source.next_poll - now if source.next_poll else timedelta()
    again = (
        f"Next try in {span_in_words(ahead)}." if ahead > timedelta() else "The next try is due."
    )
    if is_resting(source, now):
        return Health("resting", f"The site asked for a pause. {source.error} {again}")
    since = "Failing"
    if source.last_success:
        since = f"Last worked {span_in_words(now - source.last_success)} ago"
    elif not source.polls:
        since = "Has not worked yet"
    return Health("failing", f"{since}. {source.error} {again}")
