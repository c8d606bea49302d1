"""Bringing files into the store: all of them read first, then their items added by time."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from newsloom.collect.errors import SourceError
from newsloom.collect.files import SavedFile, format_of
from newsloom.collect.formats.posts.findings import Gone
from newsloom.collect.networks.stored_posts import StoredPosts
from newsloom.collect.table_rows import items_of
from newsloom.errors import NewsloomError
from newsloom.records import Article, Item, Kind, Post
from newsloom.store import Edits, Store
from newsloom.tables import ItemTable, ReadOptions, Refusal, read_items
from newsloom.tables.options import DEFAULT_OPTIONS

_ITEMS_AT_ONCE = 1000
_ONLY_GONE = "{file} holds only posts that are private, deleted or opted out."
_TYPES: dict[str, type[Item]] = {"article": Article, "post": Post}


@dataclass(frozen=True, slots=True)
class Imported:
    """`deleted` counts the stored posts that a file shows to be gone, and `completed` the stored
    teasers whose whole text it has.
    """

    new: int
    known: int
    refused: int
    kinds: frozenset[Kind]
    deleted: int = 0
    completed: int = 0


def import_files(
    paths: Iterable[Path],
    store: Store,
    progress: Callable[[str, float], object] = lambda step, share: None,
    *,
    on_refusal: Callable[[Refusal], object] = lambda refusal: None,
    kind: Kind | None = None,
    options: ReadOptions = DEFAULT_OPTIONS,
    private_chats: bool = False,
) -> Imported:
    """Stores the items of tables, feeds, pages, archives and networks' data. Nothing is fetched.

    `progress` is told the step and the share of it that is done. A file that cannot be understood
    raises a `NewsloomError`, and then nothing is stored.
    """
    now, refused, why_empty = datetime.now(UTC), 0, None
    kinds: set[Kind] = set()
    with _open_intake() as intake:
        for path in paths:
            file, rows = _open(SavedFile(path, options, private_chats=private_chats), kind, now)
            step, held, refusal, reported = f"Reading {path.name}", intake.size, None, -1.0
            for row in rows:
                if isinstance(row, Refusal):
                    refusal, refused, why_empty = row, refused + 1, str(row)
                    on_refusal(row)
                elif isinstance(row, Gone):
                    intake.withdraw(row)
                    why_empty = why_empty or _ONLY_GONE.format(file=path.name)
                else:
                    kinds.add(row.kind)
                    # A table does not say whether its text is the article or a summary.
                    intake.hold(row, knows_teasers=isinstance(file, SavedFile))
                if file.progress != reported:
                    progress(step, reported := file.progress)
            # A table of which no row fits has been misread. A saved consent page is just one.
            if refusal and intake.size == held and isinstance(file, ItemTable):
                raise NewsloomError(f"No row of {path.name} can be used. The last: {refusal}")
        is_empty, deleted = not intake.size, intake.delete_from(store)
        if is_empty and why_empty and not deleted:
            raise NewsloomError(f"Nothing can be imported. {why_empty}")
        for done in intake.add_to(store):
            progress("Storing", done / intake.size)
    known = intake.size - intake.new
    return Imported(intake.new, known, refused, frozenset(kinds), deleted, intake.completed)


def _open(
    file: SavedFile, kind: Kind | None, now: datetime
) -> tuple[SavedFile | ItemTable, Iterator[Item | Gone | Refusal]]:
    """What knows how far the file has been read, and the file's items."""
    known = format_of(file)
    # Whoever names columns means a table, however much it looks like a network's data.
    if known is None or (known.kind == "post" and file.options.columns):
        table = read_items(file.path, kind=kind, first_seen=now, options=file.options)
        return table, items_of(table)
    if kind not in (None, known.kind):
        raise NewsloomError(f"{file.name} is {known.name}, of {known.kind}s. Leave out --as.")

    def items() -> Iterator[Item | Gone | Refusal]:
        try:
            yield from known.read(file, now)
        except SourceError as error:
            raise SourceError(f"Cannot import {file.name}: {error}") from None

    return file, items()


class _Intake:
    """Holds items on disk until every file has been understood, so a bad one changes nothing.

    Adding them by time lets a desk that is already running weave them as it would have live.
    """

    def __init__(self, spool: sqlite3.Connection) -> None:
        self.size = self.new = self.completed = 0
        self._spool = spool
        spool.execute("CREATE TABLE items (time REAL, kind TEXT, id TEXT, whole INT, item BLOB)")
        spool.execute("CREATE TABLE gone (id TEXT PRIMARY KEY)")

    def hold(self, item: Item, *, knows_teasers: bool) -> None:
        is_whole = knows_teasers and isinstance(item, Article) and not item.teaser
        packed = msgspec.msgpack.encode(replace(item, imported=True))
        row = (item.time.timestamp(), item.kind, item.id, is_whole, packed)
        self._spool.execute("INSERT INTO items VALUES (?, ?, ?, ?, ?)", row)
        self.size += 1

    def withdraw(self, gone: Gone) -> None:
        self._spool.execute("INSERT OR IGNORE INTO gone VALUES (?)", (gone.id,))

    def delete_from(self, store: Store) -> int:
        """Drops the withdrawn posts here and in the store, and counts those that were stored."""
        deleted, gone = 0, self._spool.execute("SELECT id FROM gone")
        while batch := gone.fetchmany(_ITEMS_AT_ONCE):
            deleted += StoredPosts(store).delete([id for (id,) in batch])
        self.size -= self._spool.execute("DELETE FROM items WHERE id IN gone").rowcount
        return deleted

    def add_to(self, store: Store) -> Iterator[int]:
        """After each batch, how many items are done."""
        stored_posts, done = StoredPosts(store), 0
        self._spool.execute("CREATE INDEX in_order ON items (kind, time)")
        rows = self._spool.execute("SELECT kind, item, whole FROM items ORDER BY kind, time, rowid")
        while batch := rows.fetchmany(_ITEMS_AT_ONCE):
            items = [msgspec.msgpack.decode(item, type=_TYPES[kind]) for kind, item, _ in batch]
            posts = [item for item in items if isinstance(item, Post)]
            deleted = stored_posts.deleted([post.id for post in posts])
            self.new += store.add([item for item in items if item.id not in deleted], backlog=True)
            stored_posts.apply_edits(posts)
            whole = [item for item, (*_, is_whole) in zip(items, batch, strict=True) if is_whole]
            self.completed += _complete_teasers(store, whole)
            yield (done := done + len(items))


def _complete_teasers(store: Store, whole: Sequence[Item]) -> int:
    texts = {item.id: item.text for item in whole}
    edits = {
        stored.id: Edits(text=texts[stored.id], teaser=False)
        for stored in store.articles(texts)
        if stored.teaser and len(texts[stored.id]) > len(stored.text)
    }
    if edits:
        store.edit(edits)
    return len(edits)


@contextmanager
def _open_intake() -> Iterator[_Intake]:
    try:
        # With no name, SQLite makes a temporary file that vanishes even if the process is killed.
        with closing(sqlite3.connect("")) as spool:
            yield _Intake(spool)
    except sqlite3.Error as error:
        raise NewsloomError(f"The rows cannot be held in a temporary file: {error}.") from error
