"""Stories, and editors' corrections to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from newsloom.records.items import ItemId, Moment, Placement, Polarity, StoryId
from newsloom.records.reactions import Reaction


@dataclass(frozen=True, slots=True)
class FirstReport:
    """Who had a story first. Several publishers are a tie that the dates cannot break."""

    publishers: tuple[str, ...]
    published: Moment


@dataclass(frozen=True, slots=True)
class Entity:
    """A person, organisation or place, and the number of a story's articles that mention it."""

    name: str
    type: str
    articles: int


@dataclass(frozen=True, slots=True)
class Quote:
    """One sentence of a summary, word for word as its article has it."""

    text: str
    article: ItemId
    publisher: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class Period:
    """A stretch of a story's life: the articles and posts dated in it, and the tone of those."""

    start: datetime
    end: datetime
    articles: int
    posts: int
    reaction: Reaction


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    """What the aggregator knows of one event.

    `started` and `updated` are the times of its first and last article; unless `dated`, they only
    say when the desk first saw them. `heat` orders stories and means nothing by itself.

    `joined` is when each publisher first had it, where its articles are dated. `collected` is when
    an article that was not imported last reached the desk. `reaction_by` has the largest groups
    of each facet: `platform`, `language`, `place`, and every attribute of the authors.
    """

    id: StoryId
    lang: str
    headline: str
    started: datetime
    updated: datetime
    dated: bool
    heat: float
    articles: int
    copies: int
    posts: int
    publishers: tuple[str, ...]
    independent_publishers: int
    first_report: FirstReport | None
    reaction: Reaction
    phrases: tuple[str, ...] = ()
    entities: tuple[Entity, ...] = ()
    summary: tuple[Quote, ...] = ()
    joined: Mapping[str, Moment] = field(default_factory=dict)
    collected: datetime | None = None
    timeline: tuple[Period, ...] = ()
    reaction_by: Mapping[str, Mapping[str, Reaction]] = field(default_factory=dict)
    typical_posts: Mapping[Polarity, tuple[ItemId, ...]] = field(default_factory=dict)

    @property
    def size(self) -> tuple[int, int]:
        """The biggest story has the most publishers, and then the most articles."""
        return len(self.publishers), self.articles


@dataclass(frozen=True, slots=True)
class Relation:
    """An edge between two stories that are alike but not one event."""

    story: StoryId
    other: StoryId
    likeness: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """An editor's command to the story writer, and what came of it.

    A merge takes `story` into `target`. A split takes `items` into a new story, and a move into
    `target`. A detach takes `items`, which are posts, out of their story. The writer fills in
    whichever of `story` and `target` was left open, and `before`, which undoing restores.
    `by` is the editor who asked for it, and `undo_by` the last to ask for its undoing.
    """

    number: int = 0
    action: Literal["merge", "split", "move", "detach"]
    made: datetime
    by: str | None = None
    undo_by: str | None = None
    items: tuple[ItemId, ...] = ()
    story: StoryId | None = None
    target: StoryId | None = None
    state: Literal["waiting", "applied", "refused", "undoing", "undone"] = "waiting"
    refusal: str | None = None
    before: Mapping[ItemId, Placement] = field(default_factory=dict)
