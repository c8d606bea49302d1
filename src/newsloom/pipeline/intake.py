"""Bringing files' rows into the store: all of them read first, then added in order of time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import msgspec

from newsloom.errors import NewsloomError
from newsloom.records import Article, Item, Post
from newsloom.store import Store

_ITEMS_AT_ONCE = 1000
_TYPES: dict[str, type[Item]] = {"article": Article, "post": Post}


class Intake:
    """Holds items on disk until every file has been understood, so a bad one changes nothing.

    Adding them by time lets a desk that is already running weave them as it would have live.
    """

    def __init__(self, spool: sqlite3.Connection) -> None:
        self.size = 0
        self._spool = spool
        spool.execute("CREATE TABLE items (time REAL, kind TEXT, item BLOB)")

    def hold(self, item: Item) -> None:
        row = (item.time.timestamp(), item.kind, msgspec.msgpack.encode(item))
        self._spool.execute("INSERT INTO items VALUES (?, ?, ?)", row)
        self.size += 1

    def add_to(self, store: Store) -> Iterator[tuple[int, int]]:
        """For each batch: how many items it had, and how many of them were new."""
        self._spool.execute("CREATE INDEX in_order ON items (kind, time)")
        rows = self._spool.execute("SELECT kind, item FROM items ORDER BY kind, time, rowid")
        while batch := rows.fetchmany(_ITEMS_AT_ONCE):
            items = [msgspec.msgpack.decode(item, type=_TYPES[kind]) for kind, item in batch]
            yield len(items), store.add(items, backlog=True)


@contextmanager
def open_intake() -> Iterator[Intake]:
    try:
        # With no name, SQLite makes a temporary file that vanishes even if the process is killed.
        with closing(sqlite3.connect("")) as spool:
            yield Intake(spool)
    except sqlite3.Error as error:
        raise NewsloomError(f"The rows cannot be held in a temporary file: {error}.") from error
