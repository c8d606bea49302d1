"""Which days are in memory. Items decide it by their own dates; no clock does."""

from collections.abc import Sequence
from math import floor

from newsloom.records import StoryId
from newsloom.stories.days import days_in_reach, days_since_epoch
from newsloom.stories.sketch import Sketch

# A day goes when this many items in a row had no need of it, so a wrong date ages nothing.
_PATIENCE = 2000


class Window:
    def __init__(self) -> None:
        self._items_seen = 0
        self._last_needed: dict[int, int] = {}
        self._days: dict[StoryId, set[int]] = {}

    def note(self, story: StoryId, sketch: Sketch) -> None:
        self._days.setdefault(story, set()).add(floor(days_since_epoch(sketch.time)))

    def merge(self, ended: StoryId, survivor: StoryId) -> None:
        self._days[survivor] |= self._days.pop(ended)

    def turn_to(self, sketches: Sequence[Sketch]) -> tuple[list[int], list[StoryId]]:
        """The days that must now be loaded, and the stories that must now be forgotten."""
        times, items = {sketch.time for sketch in sketches}, len(sketches)
        needed = {day for time in times for day in days_in_reach(time)}
        missing = list(needed - self._last_needed.keys())
        self._items_seen += items
        self._last_needed |= dict.fromkeys(needed, self._items_seen)
        horizon = self._items_seen - items - _PATIENCE
        held = {day: seen for day, seen in self._last_needed.items() if seen > horizon}
        stale = []
        if len(held) < len(self._last_needed):
            stale = [story for story, days in self._days.items() if days.isdisjoint(held)]
        for story in stale:
            del self._days[story]
        self._last_needed = held
        return missing, stale
