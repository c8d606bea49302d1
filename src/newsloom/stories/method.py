"""What the weaver asks of a clustering method."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from newsloom.records import ItemId, Placement, Relation, StoryId
from newsloom.stories.sketch import Sketch


@dataclass(frozen=True, slots=True)
class Match:
    """The best story for an item, if any came near, and whether it is good enough to join."""

    best: Placement | None
    accepted: bool
    nearby: Sequence[StoryId]


NO_MATCH = Match(None, False, ())


@dataclass(frozen=True, slots=True)
class Twins:
    """Two stories that have turned out to be one event."""

    stories: tuple[StoryId, StoryId]
    score: float
    evidence: Mapping[str, float]


class Method(Protocol):
    """Holds the live stories of one language."""

    def add(self, story: StoryId, sketch: Sketch) -> None: ...

    def forget(self, story: StoryId) -> None: ...

    def match_article(self, sketch: Sketch) -> Match: ...

    def match_post(self, sketch: Sketch) -> Match:
        """An undated post may match a story of any time."""


@runtime_checkable
class Reviewer(Protocol):
    """A method that can also look at whole stories again, which the paper's never does."""

    def review(
        self, story: StoryId, apart: Container[StoryId]
    ) -> tuple[Twins | None, list[Relation]]:
        """The story's likeliest twin, never one that is set `apart`, and its related stories."""

    def nearest(self, story: StoryId, within: StoryId) -> ItemId: ...

    def merge(self, ended: StoryId, survivor: StoryId) -> None: ...
