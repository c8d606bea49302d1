"""A whole desk as a series of entries, in a form that belongs to no store."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby, islice
from typing import Any, TypeAlias

from msgspec import Struct, field

from newsloom.records import Article, Correction, Item, ItemId, Post, Source, Story, StoryId
from newsloom.store.values import Attachment, Stage

_AT_ONCE = 500


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="entry"):
    pass


class ItemEntry(_Entry, frozen=True, tag="item"):
    """An article or a post, with the stage that it waits for. They come in order of arrival."""

    article: Article | None = None
    post: Post | None = None
    attachments: dict[Attachment, bytes] = field(default_factory=dict)
    cues: list[int] = field(default_factory=list)
    stage: Stage | None = None
    backlog: bool = False
    error: str | None = None

    def __post_init__(self) -> None:
        if (self.article is None) == (self.post is None):
            raise ValueError("An item is either an article or a post")

    @property
    def item(self) -> Item:
        item = self.article or self.post
        assert item is not None
        return item


class StoryEntry(_Entry, frozen=True, tag="story"):
    """A story or a redirect. One that has `changed` has no tally, and is tallied afresh."""

    id: StoryId
    last_seen: datetime
    merged_into: StoryId | None = None
    story: Story | None = None
    serial: int = 0
    tally: bytes | None = None
    changed: bool = False
    urgent: bool = False
    error: str | None = None


class RelationEntry(_Entry, frozen=True, tag="relation"):
    """One direction of an edge."""

    story: StoryId
    other: StoryId
    likeness: float


class CorrectionEntry(_Entry, frozen=True, tag="correction"):
    correction: Correction


class SourceEntry(_Entry, frozen=True, tag="source"):
    source: Source


class DocumentEntry(_Entry, frozen=True, tag="document"):
    shelf: str
    key: str
    content: str


class ExpiredEntry(_Entry, frozen=True, tag="expired"):
    item: ItemId


class SerialEntry(_Entry, frozen=True, tag="serial"):
    last: int


Entry: TypeAlias = (
    ItemEntry
    | StoryEntry
    | RelationEntry
    | CorrectionEntry
    | SourceEntry
    | DocumentEntry
    | ExpiredEntry
    | SerialEntry
)


def batches(entries: Iterable[Entry]) -> Iterator[tuple[type, list[Any]]]:
    """Short runs of entries of one type."""
    for kind, run in groupby(entries, type):
        while batch := list(islice(run, _AT_ONCE)):
            yield kind, batch
