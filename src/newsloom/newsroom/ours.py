"""Our own publishers: what they lack, and where they were first or late."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from newsloom.errors import NewsloomError
from newsloom.records import Moment, Story
from newsloom.store import Shelf, Store

_MOST_PUBLISHERS = 100
_LONGEST_NAME = 200
_KEY = "ours"


class PublishersError(NewsloomError):
    """The list of our publishers is past its limits."""


@dataclass(frozen=True, slots=True)
class Standing:
    """`by` is the least margin that the dates prove, where they prove one.

    `rivals` are those who were ahead if we were late, level in a tie, and next if we were first.
    """

    place: Literal["missing", "alone", "first", "tied", "late", "unknown"]
    by: timedelta | None = None
    rivals: tuple[str, ...] = ()


class OurPublishers:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "publishers", tuple[str, ...])

    def names(self) -> tuple[str, ...]:
        return self._shelf.get(_KEY) or ()

    def set(self, names: Iterable[str]) -> None:
        distinct = {name.casefold(): name for name in map(str.strip, names) if name}
        is_name = (len(name) <= _LONGEST_NAME and name.isprintable() for name in distinct.values())
        if len(distinct) > _MOST_PUBLISHERS or not all(is_name):
            raise PublishersError(
                f"Mark at most {_MOST_PUBLISHERS} publishers as ours,"
                f" each named in one line of up to {_LONGEST_NAME} characters."
            )
        self._shelf.put(_KEY, tuple(name for _, name in sorted(distinct.items())))

    def mark(self, name: str, *, ours: bool) -> None:
        others = [each for each in self.names() if each.casefold() != name.casefold()]
        self.set([*others, name] if ours else others)


def standing(story: Story, ours: Collection[str]) -> Standing:
    keys = {name.casefold() for name in ours}
    we = [name for name in story.publishers if name.casefold() in keys]
    they = [name for name in story.publishers if name.casefold() not in keys]
    if not we:
        return Standing("missing")
    if story.first_report is None:
        return Standing("unknown")
    if not they:
        return Standing("alone")
    ahead = tuple(name for name in story.first_report.publishers if name.casefold() not in keys)
    our_dates, their_dates = _dates(story, we), _dates(story, they)
    if not ahead:
        lead = _margin(our_dates, their_dates)
        runner_up = () if lead is None else (min(they, key=lambda name: story.joined[name].at),)
        return Standing("first", lead, runner_up)
    if len(ahead) < len(story.first_report.publishers):
        return Standing("tied", rivals=ahead)
    if not our_dates:
        return Standing("unknown")
    return Standing("late", _margin(_dates(story, ahead), our_dates), ahead)


def _dates(story: Story, publishers: Collection[str]) -> list[Moment]:
    """None at all unless each has one, since an undated article may be of any time."""
    dates = [story.joined[name] for name in publishers if name in story.joined]
    return dates if len(dates) == len(publishers) else []


def _margin(earlier: Collection[Moment], later: Collection[Moment]) -> timedelta | None:
    if not (earlier and later):
        return None
    margin = min(moment.at for moment in later) - min(moment.end for moment in earlier)
    return margin if margin > timedelta(0) else None
