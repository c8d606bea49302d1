"""The whole database as entries, each way in one transaction."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from msgspec.json import decode

from newsloom.records import Article, Correction, Post, Source, Story
from newsloom.store.entries import (
    CorrectionEntry,
    DocumentEntry,
    Entry,
    ExpiredEntry,
    ItemEntry,
    RelationEntry,
    SerialEntry,
    SourceEntry,
    StoryEntry,
    batches,
)
from newsloom.store.sqlite.database import Database, as_json
from newsloom.store.sqlite.listings import list_story
from newsloom.store.sqlite.rows import as_item, insert_items
from newsloom.store.sqlite.writer import revoke_writer
from newsloom.store.values import NotEmptyError

_HOLD_DATA = ("items", "stories", "sources", "corrections", "documents")
_AS_ROW: dict[type, tuple[str, Callable[[Any], tuple[object, ...]]]] = {
    RelationEntry: ("relations VALUES (?, ?, ?)", lambda e: (e.story, e.other, e.likeness)),
    CorrectionEntry: (
        "corrections VALUES (?, ?)",
        lambda e: (e.correction.number, as_json(e.correction)),
    ),
    SourceEntry: ("sources VALUES (?, ?)", lambda e: (e.source.url, as_json(e.source))),
    DocumentEntry: ("documents VALUES (?, ?, ?)", lambda e: (e.shelf, e.key, e.content)),
    ExpiredEntry: ("expired VALUES (?)", lambda e: (e.item,)),
    SerialEntry: ("totals VALUES ('serial', ?)", lambda e: (e.last,)),
}


class SqliteDumps(Database):
    has_snapshots = True

    def dump(self) -> Iterator[Entry]:
        with self._transaction(write=False) as db:
            for (record,) in db.execute("SELECT record FROM sources ORDER BY rowid"):
                yield SourceEntry(decode(record, type=Source))
            for row in db.execute("SELECT * FROM documents ORDER BY shelf, key"):
                yield DocumentEntry(*row)
            for (record,) in db.execute("SELECT record FROM corrections ORDER BY number"):
                yield CorrectionEntry(decode(record, type=Correction))
            yield from _items(db)
            yield from _stories(db)
            yield from (RelationEntry(*row) for row in db.execute("SELECT * FROM relations"))
            yield from (ExpiredEntry(*row) for row in db.execute("SELECT id FROM expired"))
            last = db.execute("SELECT total FROM totals WHERE kind = 'serial'").fetchone()
            yield SerialEntry(*last)

    def load(self, entries: Iterable[Entry], name: str) -> None:
        with self._transaction(write=True) as db:
            if any(db.execute(f"SELECT 1 FROM {table}").fetchone() for table in _HOLD_DATA):
                raise NotEmptyError(str(self._path))
            for kind, batch in batches(entries):
                if kind is ItemEntry:
                    _load_items(db, batch)
                elif kind is StoryEntry:
                    _load_stories(db, batch)
                else:
                    table, as_row = _AS_ROW[kind]
                    db.executemany(f"INSERT OR REPLACE INTO {table}", map(as_row, batch))
            revoke_writer(db)


def _items(db: Connection) -> Iterator[ItemEntry]:
    for number, cues, stage, backlog, error, *columns in db.execute(
        "SELECT number, (SELECT json_group_array(cue) FROM cues WHERE post = number),"
        " stage, backlog, error, items.kind, record, title, text"
        " FROM items JOIN texts USING (number) LEFT JOIN pending ON item = number ORDER BY number"
    ):
        item = as_item(*columns)
        attachments = db.execute("SELECT name, content FROM attachments WHERE item = ?", (number,))
        yield ItemEntry(
            article=item if isinstance(item, Article) else None,
            post=item if isinstance(item, Post) else None,
            attachments=dict(attachments),
            cues=sorted(decode(cues)),
            stage=stage,
            backlog=bool(backlog),
            error=error,
        )


def _stories(db: Connection) -> Iterator[StoryEntry]:
    for story, last_seen, merged_into, record, serial, tally, changed, urgent, error in db.execute(
        "SELECT id, last_seen, merged_into, record, serial, tally, aggregated < version, urgent,"
        " error FROM stories LEFT JOIN listings ON listings.story = id"
        " LEFT JOIN tallies ON tallies.story = id ORDER BY id"
    ):
        yield StoryEntry(
            id=story,
            last_seen=datetime.fromtimestamp(last_seen, UTC),
            merged_into=merged_into,
            story=decode(record, type=Story) if record else None,
            serial=serial or 0,
            tally=None if changed else tally,
            changed=bool(changed),
            urgent=bool(urgent and changed),
            error=error,
        )


def _load_items(db: Connection, batch: list[ItemEntry]) -> None:
    entries = {entry.item.id: entry for entry in batch}
    attachments, cues, pending = [], [], []
    for number, item in insert_items(db, [entry.item for entry in batch]).items():
        entry = entries[item.id]
        attachments += [(number, *attachment) for attachment in entry.attachments.items()]
        cues += [(cue, number) for cue in entry.cues]
        if entry.stage:
            time = item.time.timestamp()
            pending.append((number, item.kind, entry.stage, entry.backlog, time, entry.error))
    db.executemany("INSERT INTO attachments VALUES (?, ?, ?)", attachments)
    db.executemany("INSERT INTO cues VALUES (?, ?)", cues)
    db.executemany("INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, 0)", pending)


def _load_stories(db: Connection, batch: list[StoryEntry]) -> None:
    for entry in batch:
        state = (1 + entry.changed, entry.urgent, entry.error, entry.last_seen.timestamp())
        db.execute(
            "INSERT INTO stories (id, merged_into, aggregated, version, urgent, error, last_seen)"
            " VALUES (?, ?, 1, ?, ?, ?, ?)",
            (entry.id, entry.merged_into, *state),
        )
        if entry.story:
            record = as_json(entry.story)
            db.execute("UPDATE stories SET record = ? WHERE id = ?", (record, entry.id))
            list_story(db, entry.story, entry.serial)
        if entry.tally is not None:
            db.execute("INSERT INTO tallies VALUES (?, ?)", (entry.id, entry.tally))
