"""Bringing files into the store: all of them read first, then their items added by time."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from newsloom.collect.errors import SourceError
from newsloom.collect.files import SavedFile, format_of
from newsloom.collect.formats.posts.findings import Gone
from newsloom.collect.networks.keeping import Keeper
from newsloom.errors import NewsloomError
from newsloom.records import Article, Item, Kind, Post
from newsloom.store import Store
from newsloom.tables import ItemRow, ItemTable, ReadOptions, Refusal, read_items
from newsloom.tables.options import DEFAULT_OPTIONS

_ITEMS_AT_ONCE = 1000
_TYPES: dict[str, type[Item]] = {"article": Article, "post": Post}


@dataclass(frozen=True, slots=True)
class Imported:
    new: int
    known: int
    refused: int
    kinds: frozenset[Kind]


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
    now, new, refused = datetime.now(UTC), 0, 0
    kinds: set[Kind] = set()
    with _open_intake() as intake:
        for path in paths:
            file, rows = _open(SavedFile(path, options, private_chats=private_chats), kind, now)
            step, held, refusal, reported = f"Reading {path.name}", intake.size, None, -1.0
            for row in rows:
                if isinstance(row, Refusal):
                    refusal, refused = row, refused + 1
                    on_refusal(row)
                elif isinstance(row, Gone):
                    intake.withdraw(row)
                else:
                    kinds.add(row.kind)
                    intake.hold(row)
                if file.progress != reported:
                    progress(step, reported := file.progress)
            # A table of which no row fits has been misread. A saved consent page is just one.
            if refusal and intake.size == held and isinstance(file, ItemTable):
                raise NewsloomError(f"No row of {path.name} can be used. The last: {refusal}")
        if refused and not intake.size:
            raise NewsloomError(f"Nothing can be imported. {refusal}")
        done = 0
        for stored, added in intake.add_to(store):
            done, new = done + stored, new + added
            progress("Storing", done / intake.size)
    return Imported(new, intake.size - new, refused, frozenset(kinds))


def _open(
    file: SavedFile, kind: Kind | None, now: datetime
) -> tuple[SavedFile | ItemTable, Iterator[Item | Gone | Refusal]]:
    """What knows how far the file has been read, and the file's items."""
    known = format_of(file)
    # Whoever names columns means a table, however much it looks like a network's data.
    if known is None or (known.kind == "post" and file.options.columns):
        table = read_items(file.path, kind=kind, first_seen=now, options=file.options)
        return table, (row.item if isinstance(row, ItemRow) else row for row in table)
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
        self.size = 0
        self._spool = spool
        spool.execute("CREATE TABLE items (time REAL, kind TEXT, id TEXT, item BLOB)")
        spool.execute("CREATE TABLE gone (id TEXT PRIMARY KEY)")

    def hold(self, item: Item) -> None:
        item = replace(item, imported=True)
        row = (item.time.timestamp(), item.kind, item.id, msgspec.msgpack.encode(item))
        self._spool.execute("INSERT INTO items VALUES (?, ?, ?, ?)", row)
        self.size += 1

    def withdraw(self, gone: Gone) -> None:
        self._spool.execute("INSERT OR IGNORE INTO gone VALUES (?)", (gone.id,))

    def add_to(self, store: Store) -> Iterator[tuple[int, int]]:
        """For each batch: how many items it had, and how many of them were new."""
        keeper, gone = Keeper(store), self._spool.execute("SELECT id FROM gone")
        while batch := gone.fetchmany(_ITEMS_AT_ONCE):
            keeper.delete([id for (id,) in batch])
        self.size -= self._spool.execute("DELETE FROM items WHERE id IN gone").rowcount
        self._spool.execute("CREATE INDEX in_order ON items (kind, time)")
        rows = self._spool.execute("SELECT kind, item FROM items ORDER BY kind, time, rowid")
        while batch := rows.fetchmany(_ITEMS_AT_ONCE):
            items = [msgspec.msgpack.decode(item, type=_TYPES[kind]) for kind, item in batch]
            posts = [item for item in items if isinstance(item, Post)]
            deleted = keeper.deleted([post.id for post in posts])
            added = store.add([item for item in items if item.id not in deleted], backlog=True)
            keeper.reword(posts)
            yield len(items), added


@contextmanager
def _open_intake() -> Iterator[_Intake]:
    try:
        # With no name, SQLite makes a temporary file that vanishes even if the process is killed.
        with closing(sqlite3.connect("")) as spool:
            yield _Intake(spool)
    except sqlite3.Error as error:
        raise NewsloomError(f"The rows cannot be held in a temporary file: {error}.") from error
