"""What goes into and comes out of a store, besides the records."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, TypeAlias, TypedDict

from newsloom.errors import NewsloomError
from newsloom.records import (
    Correction,
    Item,
    ItemId,
    Kind,
    Placement,
    Relation,
    Revision,
    Sentiment,
    ShareReason,
    StoryId,
)

Stage: TypeAlias = Literal["sketch", "phrases", "stories", "sentiment"]
# What a stage leaves with an item for later stages. To the store it is only bytes.
Attachment: TypeAlias = Literal["sketch", "tags"]
StoryOrder: TypeAlias = Literal["heat", "biggest", "newest", "divided"]
# The jobs that only one process may do at a time.
Duty: TypeAlias = Literal["stories", "collect", "alerts", "appraisal", "upkeep"]

FIRST_STAGE: Stage = "sketch"


class StoreError(NewsloomError):
    """The database cannot be opened, read or written."""


class LeaseLostError(StoreError):
    """Another process has taken over the duty, so this was not written."""

    def __init__(self, message: str = "Another process has taken over the duty.") -> None:
        super().__init__(message)


class TooLargeError(Exception):
    """One write is more than the database takes. It is no `StoreError`: waiting does not help."""


class NotEmptyError(StoreError):
    def __init__(self, store: str) -> None:
        super().__init__(
            f"{store} already holds a desk, which a restore never replaces. "
            "Choose a new --home, or an empty database in NEWSLOOM_STORE."
        )


class Changes(TypedDict, total=False):
    """The fields of an item that analysis sets."""

    lang: str | None
    placement: Placement | None
    copy_of: ItemId | None
    detached: bool
    share: ShareReason | None
    sentiment: Sentiment | None


@dataclass(frozen=True, slots=True)
class Update:
    """A stage's result for one item, and the stage that the item needs next, if any.

    It is dropped if the item's title or text is no longer that of `made_from`.
    """

    item: ItemId
    changes: Changes
    next_stage: Stage | None
    attachments: Mapping[Attachment, bytes] = field(default_factory=dict)
    made_from: Item | None = None


class Edits(TypedDict, total=False):
    """The fields of an item that its source may change."""

    title: str
    text: str
    teaser: bool
    revisions: tuple[Revision, ...]
    links: tuple[str, ...]
    counts: Mapping[str, int]
    edited: datetime | None


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemFilter:
    """Items from `since` until before `until`, in a story that has `entity` among its own.

    Names are compared whole, in any letter case.
    """

    since: datetime | None = None
    until: datetime | None = None
    lang: str | None = None
    publisher: str | None = None
    platform: str | None = None
    entity: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StoryFilter:
    """Stories that one of `covered_by` has, if any are named, and none of `missed_by`.

    They started from `since` until before `until`. Names are compared whole, in any letter case.
    """

    covered_by: Collection[str] = ()
    missed_by: Collection[str] = ()
    entity: str | None = None
    lang: str | None = None
    least_publishers: int = 0
    since: datetime | None = None
    until: datetime | None = None


ANY_ITEM = ItemFilter()
ANY_STORY = StoryFilter()


@dataclass(frozen=True, slots=True, kw_only=True)
class Decisions:
    """One step of the story writer. Its parts take effect in the order of these fields.

    `updates` apply whatever stage their items wait for. Putting an article into a story creates
    the story, or ends its redirect. `merges` are pairs of a story that ends and the story that
    takes its items. `cues` are numbers by which `posts_cued` finds a post again, and the posts in
    `woken` go back to the stories stage, unless they wait for the first.
    """

    updates: Sequence[Update] = ()
    merges: Sequence[tuple[StoryId, StoryId]] = ()
    relations: Sequence[Relation] = ()
    cues: Mapping[ItemId, Sequence[int]] = field(default_factory=dict)
    woken: Sequence[ItemId] = ()
    correction: Correction | None = None


@dataclass(frozen=True, slots=True)
class StoryChanges:
    """A story as the aggregator last left it (`tally`), and what has happened to it since."""

    story: StoryId
    version: int
    tally: bytes | None
    articles: int
    new_articles: Sequence[ItemId]


@dataclass(frozen=True, slots=True)
class Lease:
    """The right to a duty. Each new holder gets a higher `token`."""

    holder: str
    token: int
    expires: datetime


def revoked(lease: Lease | None) -> Lease:
    """A lease that is free for the taking, and that shuts out the holder of this one."""
    return Lease("", lease.token + 1 if lease else 1, datetime.fromtimestamp(0, UTC))


@dataclass(frozen=True, slots=True)
class Pending:
    """An item that waits for a stage, and how often that stage has begun on it."""

    item: ItemId
    stage: Stage
    attempts: int


@dataclass(frozen=True, slots=True)
class Failure:
    id: ItemId | StoryId
    kind: Kind | Literal["story"]
    stage: Stage | Literal["aggregate"]
    error: str


@dataclass(frozen=True, slots=True)
class Counts:
    """`pending` counts items that wait for a stage, and stories that wait for the aggregator.

    `failed` counts those of either that are set aside.
    """

    articles: int
    posts: int
    stories: int
    pending: int
    failed: int


@dataclass(frozen=True, slots=True)
class QueueDepth:
    """The items that wait for one stage, and when the earliest of them was first seen."""

    kind: Kind
    stage: Stage
    waiting: int
    oldest: datetime


@dataclass(frozen=True, slots=True)
class Expired:
    """What has been removed. `stories` includes the ids that redirected to them."""

    stories: Sequence[StoryId]
    items: Sequence[ItemId]

    def __bool__(self) -> bool:
        return bool(self.stories or self.items)
