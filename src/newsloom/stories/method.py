"""What the weaver asks of a clustering method."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol

from newsloom.records import Placement, Relation, StoryId
from newsloom.stories.sketch import Sketch


@dataclass(frozen=True, slots=True)
class Match:
    """The best story for an item, if any came near, and whether it is good enough to join."""

    best: Placement | None
    accepted: bool
    nearby: Sequence[StoryId]


NO_MATCH = Match(None, False, ())


@dataclass(frozen=True, slots=True)
class Neighbours:
    """A story's `twin` has turned out to be the same event; the `related` ones are only alike."""

    twin: StoryId | None = None
    related: Sequence[Relation] = ()


class Method(Protocol):
    """Holds the live stories of one language."""

    def add(self, story: StoryId, sketch: Sketch) -> None: ...

    def forget(self, story: StoryId) -> None: ...

    def merge(self, ended: StoryId, survivor: StoryId) -> None: ...

    def match_article(self, sketch: Sketch) -> Match: ...

    def match_post(self, sketch: Sketch) -> Match:
        """An undated post may match a story of any time."""

    def neighbours(self, story: StoryId, apart: Container[StoryId]) -> Neighbours:
        """The twin is never one of those that an editor has set `apart`."""
