"""The contract that every store keeps.

- Times are aware and in UTC. The store never reads a clock.
- Any thread may call any method, and several processes may share one store.
- A write that has returned survives a crash of the program or of the database server.
- A write that raised may have taken effect, and is safe to repeat, `add_correction` aside.
- A write to one item, story, source or document is whole or absent. A batch may be cut short
  between two of them, and an item's story still learns of what was written.
- `decide` and `expire` take effect whole or not at all, but a reader may see one half done. The
  next holder of the stories' lease never does.
- A failure of the database is raised as `StoreError`, with no password in it.
- Lists of items are in order of their `time`, then of arrival. Unknown ids are left out.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Protocol, Self

from newsloom.records import (
    Article,
    Correction,
    Item,
    ItemId,
    Kind,
    Moment,
    Post,
    Relation,
    Source,
    Story,
    StoryId,
)
from newsloom.store.entries import Entry
from newsloom.store.values import (
    ANY_ITEM,
    ANY_STORY,
    Attachment,
    Counts,
    Decisions,
    Duty,
    Edits,
    Expired,
    Failure,
    ItemFilter,
    Lease,
    Pending,
    QueueDepth,
    Stage,
    StoryChanges,
    StoryFilter,
    StoryOrder,
    Update,
)


class ItemStore(Protocol):
    def add(self, items: Sequence[Item], *, backlog: bool = False) -> int:
        """Store the items with new ids, waiting for the first stage, and count them.

        A backlog, such as an imported archive, waits behind all other items. An expired item
        comes back only by being imported.
        """

    def known(self, ids: Collection[ItemId]) -> set[ItemId]:
        """Those that are stored, and those that were collected and have since expired."""

    def articles(self, ids: Collection[ItemId]) -> list[Article]: ...

    def posts(self, ids: Collection[ItemId]) -> list[Post]: ...

    def attachments(self, name: Attachment, ids: Collection[ItemId]) -> dict[ItemId, bytes]: ...

    def item_ids(self, kind: Kind) -> Iterator[ItemId]:
        """All of them, in order, as they were when the reading began."""

    def latest_articles(self, lang: str, limit: int) -> list[ItemId]:
        """The articles of a language that are in a story, latest first."""

    def posts_known_as(self, handles: Collection[str]) -> list[Post]:
        """The posts whose external id or canonical URL is one of `handles`."""

    def posts_cued(self, cues: Collection[int], at_least: int) -> list[ItemId]:
        """The posts that were left with at least so many of `cues`."""

    def search(
        self, kind: Kind, words: str, limit: int, offset: int = 0, where: ItemFilter = ANY_ITEM
    ) -> list[ItemId]:
        """The items that hold all the words, if any are given, latest arrival first.

        Case, accents and English endings are ignored. No character is special: signs only part
        words, and a query of signs alone finds nothing.
        """

    def edit(self, edits: Mapping[ItemId, Edits]) -> None:
        """Write what a source has changed.

        A new title or text is searchable at once, and the item's story changes. A post then loses
        its `share` and `sentiment` and waits for the first stage; an article keeps its place,
        and loses its `tags` as its story does its tally.
        """

    def delete_posts(self, ids: Collection[ItemId]) -> int:
        """Leave nothing of the posts, mark their stories as changed, and count them."""


class WorkStore(Protocol):
    def waiting(
        self, kind: Kind, stage: Stage, limit: int, *, backlog: bool | None = None
    ) -> list[ItemId]:
        """The backlog comes last. `backlog` asks for it alone, or for the others alone.

        An imported post that is analysed once more waits with the backlog.
        """

    def pending_among(self, ids: Collection[ItemId]) -> list[Pending]:
        """Those that wait for a stage and are not set aside."""

    def count_attempts(self, stage: Stage, ids: Collection[ItemId], change: int) -> None:
        """Add to the attempts of those that wait for `stage`. Moving on or a retry clears them.

        A crash of the database server may lose the last counts.
        """

    def advance(self, stage: Stage, updates: Sequence[Update]) -> None:
        """Apply each update whose item still waits for `stage`, and mark its story as changed.

        Placements are for `decide` alone. An item that it has just moved may be left waiting.
        """

    def fail(self, item: ItemId, error: str) -> None:
        """Set an item aside at its present stage."""

    def fail_story(self, changes: StoryChanges, error: str) -> None:
        """Set a story aside until it changes again, as it may have done already."""

    def failures(self, limit: int) -> list[Failure]:
        """The items, then the stories, that are set aside."""

    def retry_failures(self) -> int: ...

    def has_waiting_items(self) -> bool:
        """Quick, however many there are."""

    def pending(self) -> int:
        """Short for `counts().pending`."""

    def counts(self) -> Counts: ...

    def queue_depths(self) -> list[QueueDepth]:
        """In order of kind and stage. Stages for which nothing waits are left out."""


class WriterStore(Protocol):
    def lease(self, duty: Duty) -> Lease | None: ...

    def swap_lease(self, duty: Duty, expected: Lease | None, new: Lease) -> bool:
        """Replace the lease if it is still the expected one."""

    def fenced(self, duty: Duty, token: int) -> Self:
        """The same store for one holder of a duty, who cannot overwrite a successor through it.

        Its `edit`, `expire`, `put_documents` and `swap_document` raise `LeaseLostError` once the
        duty's token has changed. It needs no closing.
        """

    def decide(self, token: int, decisions: Decisions) -> None:
        """Write the decisions, or raise `LeaseLostError` if the stories' token has changed.

        A store that cannot take so many at once raises `TooLargeError`, and writes none.
        """

    def stories_active(
        self, lang: str, since: datetime, until: datetime | None = None
    ) -> list[StoryId]:
        """The stories with an article from `since` until before `until`, by their last such."""

    def add_correction(self, correction: Correction) -> Correction:
        """Store a new correction, and return it with its number."""

    def request_undo(self, number: int, by: str) -> bool:
        """Turn an applied correction's state to `undoing`; false if there is none such."""

    def corrections(self, states: Collection[str] | None = None) -> list[Correction]:
        """The corrections in one of these states, or all, in order of their numbers."""

    def latest_corrections(self, limit: int, offset: int = 0) -> list[Correction]:
        """In any state, the newest first."""


class StoryStore(Protocol):
    def resolve(self, story: StoryId) -> StoryId | None:
        """The id that the story has after any merges, or None if there never was such a story."""

    def story(self, story: StoryId) -> Story | None:
        """The story, following redirects. There is none until it has been aggregated."""

    def stories(
        self, order: StoryOrder, limit: int, offset: int = 0, where: StoryFilter = ANY_STORY
    ) -> list[Story]:
        """`divided` goes by the reaction's `division`, and leaves out stories that have none.

        `biggest` goes by the story's `size`.
        """

    def saved_stories(self, after: int, limit: int) -> list[tuple[int, Story]]:
        """The stories last saved with a higher serial number than `after`, with it, in its order.

        Each saving of a story takes the next number, so a reader that remembers one misses nothing.
        """

    def last_serial(self) -> int:
        """The highest number that a story has been given, or 0."""

    def publishers(self) -> dict[str, int]:
        """Each publisher with its number of stories, most first."""

    def all_stories(self) -> Iterator[Story]:
        """All of them, in order of their start."""

    def members(
        self, story: StoryId, kind: Kind, limit: int | None = None, offset: int = 0
    ) -> list[ItemId]: ...

    def copies(self, story: StoryId) -> dict[ItemId, ItemId]:
        """Each of the story's articles that is a copy, with its `copy_of`."""

    def published_at(self, story: StoryId, time: datetime) -> Moment | None:
        """The date of the first dated article to arrive among the story's with this `time`."""

    def relations(self, story: StoryId, limit: int) -> list[Relation]:
        """The story's edges, the most alike first, each with this story as its `story`."""

    def changed_stories(self, limit: int, *, only_urgent: bool = False) -> list[StoryChanges]:
        """The urgent first: those that an article from outside a backlog has entered or left."""

    def hottest_tallies(self, limit: int) -> list[tuple[StoryId, bytes]]:
        """The tallies that were saved with the hottest stories, hottest first."""

    def save_stories(self, results: Sequence[tuple[StoryChanges, Story, bytes]]) -> None:
        """Keep each story with its tally. One that has changed again meanwhile stays changed."""


class SourceStore(Protocol):
    def sources(self) -> list[Source]: ...

    def save_source(self, source: Source) -> None: ...

    def update_source(self, before: Source, after: Source) -> bool:
        """Save `after`, unless the source has been removed or is no longer as it was `before`."""

    def remove_source(self, url: str) -> bool: ...


class DocumentStore(Protocol):
    """Small JSON documents by shelf and key, whose meaning the store does not know. See `Shelf`."""

    def documents(self, shelf: str, keys: Collection[str]) -> dict[str, str]: ...

    def last_documents(self, shelf: str, limit: int | None, offset: int = 0) -> dict[str, str]:
        """In falling order of their keys."""

    def put_documents(self, shelf: str, documents: Mapping[str, str | None]) -> None:
        """None removes a document."""

    def swap_document(self, shelf: str, key: str, expected: str | None, new: str | None) -> bool:
        """Replace the document if it is still the expected one. None stands for no document."""


class ArchiveStore(Protocol):
    @property
    def has_snapshots(self) -> bool:
        """If not, `dump` raises when stories are decided meanwhile: hold their lease around it."""

    def dump(self) -> Iterator[Entry]:
        """The whole desk but for its leases, consistent although others go on writing."""

    def load(self, entries: Iterable[Entry], name: str) -> None:
        """Fill an empty store from a dump, or raise `NotEmptyError`.

        If this is cut short, either nothing has changed, or no story can be decided until the
        dump of the same `name` has been loaded again.
        """

    def expire(self, before: datetime, limit: int, shelves: Collection[str] = ()) -> Expired:
        """Remove up to `limit` stories, whole, and as many unlinked posts, first seen `before`.

        A story goes by the last of its items to be seen, so an old archive is as young as its
        import. Removing one revokes the stories' lease, so that the writer forgets it too. What
        `shelves` hold under its id, or under the id of one of its items, goes with it.
        """


class Store(
    ItemStore,
    WorkStore,
    WriterStore,
    StoryStore,
    SourceStore,
    DocumentStore,
    ArchiveStore,
    Protocol,
):
    def identity(self) -> str:
        """Letters and digits that tell this store from any other, also from a restored backup."""

    def close(self) -> None: ...
