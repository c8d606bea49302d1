"""The part of a change of format that needs the records decoded, by the format that it reaches."""

from sqlite3 import Connection

import msgspec

from newsloom.records import Story
from newsloom.store.sqlite.listings import list_story
from newsloom.store.sqlite.rows import as_item
from newsloom.store.sqlite.search import language_part, reindex, text_part

_ITEMS_AT_ONCE = 1000


def _fill_indexes(db: Connection) -> None:
    last = 0
    while rows := db.execute(
        "SELECT number, kind, record, title, text FROM items JOIN texts USING (number)"
        " WHERE number > ? ORDER BY number LIMIT ?",
        (last, _ITEMS_AT_ONCE),
    ).fetchall():
        items = {number: as_item(*columns) for number, *columns in rows}
        db.executemany(
            "UPDATE items SET first_seen = ? WHERE number = ?",
            [(item.first_seen.timestamp(), number) for number, item in items.items()],
        )
        reindex(db, into=[text_part(number, item) for number, item in items.items()])
        reindex(db, into=[language_part(item.kind, n, item.lang) for n, item in items.items()])
        last = max(items)
    db.execute(
        "UPDATE stories SET last_seen ="
        " coalesce((SELECT max(first_seen) FROM items WHERE story = stories.id), 0)"
    )


def _list_unlisted(db: Connection) -> None:
    unlisted = "record IS NOT NULL AND id NOT IN (SELECT story FROM listings)"
    for (record,) in db.execute(f"SELECT record FROM stories WHERE {unlisted}"):
        list_story(db, msgspec.json.decode(record, type=Story))


AFTER_SCRIPT = {2: _fill_indexes, 3: _list_unlisted}
