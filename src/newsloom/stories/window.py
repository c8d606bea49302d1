"""Which slices of time are in memory. Items decide it by their own dates; no clock does."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import TypeAlias

from newsloom.records import StoryId
from newsloom.stories.days import days_in_reach, days_since_epoch
from newsloom.stories.sketch import Sketch

# A day, or None for the whole archive.
Slice: TypeAlias = int | None

# A slice goes when this many items in a row had no need of it, so a wrong date ages nothing.
_PATIENCE = 2000


class Window:
    def __init__(self) -> None:
        self._items_seen = 0
        self._last_needed: dict[Slice, int] = {}
        self._days: dict[StoryId, set[int]] = {}

    def note(self, story: StoryId, sketch: Sketch) -> None:
        self._days.setdefault(story, set()).add(floor(days_since_epoch(sketch.time)))

    def merge(self, ended: StoryId, survivor: StoryId) -> None:
        self._days[survivor] |= self._days.pop(ended)

    def turn_to(self, slices: Iterable[Slice], items: int) -> tuple[list[Slice], list[StoryId]]:
        """The slices that must now be loaded, and the stories that must now be forgotten."""
        needed = set(slices)
        missing = [] if None in self._last_needed else list(needed - self._last_needed.keys())
        self._items_seen += items
        self._last_needed |= dict.fromkeys(needed, self._items_seen)
        horizon = self._items_seen - items - _PATIENCE
        held = {slice: seen for slice, seen in self._last_needed.items() if seen > horizon}
        stale = []
        if len(held) < len(self._last_needed) and None not in held:
            stale = [story for story, days in self._days.items() if days.isdisjoint(held)]
        for story in stale:
            del self._days[story]
        self._last_needed = held
        return [None] if None in missing else missing, stale


def slices_for(sketches: Sequence[Sketch], *, undated_go_anywhere: bool) -> set[Slice]:
    if undated_go_anywhere and not all(sketch.dated for sketch in sketches):
        return {None}
    return {day for time in {sketch.time for sketch in sketches} for day in days_in_reach(time)}
