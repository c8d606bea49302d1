"""What is new to an editor, or has grown since they looked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import msgspec

from newsloom.records import Story, StoryId
from newsloom.store import Shelf, Store

# A change keeps its mark this long after it was first shown, through reloads and in other tabs.
MARKED_FOR = timedelta(minutes=5)
STORIES_REMEMBERED = 600


@dataclass(frozen=True, slots=True)
class Novelty:
    """`articles` is how many the story has gained; all of them, if it is new."""

    is_new: bool
    articles: int


class _Sighting(msgspec.Struct, array_like=True, frozen=True):
    """The editor knows the story with `known` articles, and was first shown `shown` at `at`."""

    known: int
    shown: int
    at: datetime


@dataclass(frozen=True, slots=True)
class _Memory:
    """A story that was never shown is new only if an article of it came after `horizon`."""

    horizon: datetime
    next_horizon: datetime
    sightings: dict[StoryId, _Sighting]


class Seen:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "seen", _Memory)

    def look(self, editor: str, stories: Sequence[Story], now: datetime) -> None:
        """Note that the stories have been shown."""
        self._shelf.update(editor, lambda before: _after_look(before, stories, now))

    def novelties(
        self, editor: str, stories: Sequence[Story], now: datetime
    ) -> dict[StoryId, Novelty]:
        """Those of the stories that are new or have grown."""
        sightings = _after_look(self._shelf.get(editor), stories, now).sightings
        return {
            story.id: Novelty(sighting.known == 0, story.articles - sighting.known)
            for story in stories
            if (sighting := sightings.get(story.id)) and story.articles > sighting.known
        }


def _after_look(before: _Memory | None, stories: Sequence[Story], now: datetime) -> _Memory:
    memory = before or _Memory(now, now, {})
    if now - memory.next_horizon >= MARKED_FOR:
        memory = replace(memory, horizon=memory.next_horizon, next_horizon=now)
    sightings = dict(memory.sightings)
    for story in stories:
        # Taken out and put back, so that those shown longest ago are forgotten first.
        sightings[story.id] = _sighted(story, sightings.pop(story.id, None), memory.horizon, now)
    return replace(memory, sightings=dict(list(sightings.items())[-STORIES_REMEMBERED:]))


def _sighted(story: Story, last: _Sighting | None, horizon: datetime, now: datetime) -> _Sighting:
    if last is None:
        is_new = story.collected is not None and story.collected > horizon
        return _Sighting(0 if is_new else story.articles, story.articles, now)
    if last.shown > last.known and now - last.at < MARKED_FOR:
        return last
    return _Sighting(last.shown, story.articles, now)
