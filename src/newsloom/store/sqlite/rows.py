"""An item as the rows that hold it."""

from collections import Counter
from collections.abc import Collection, Sequence
from sqlite3 import Connection

import msgspec

from newsloom.identity import post_handles
from newsloom.records import Article, Item, ItemId, Kind, Post
from newsloom.store.edits import wording
from newsloom.store.sqlite.database import EACH, as_json
from newsloom.store.sqlite.search import language_part, reindex, text_part

_decode_article = msgspec.json.Decoder(Article).decode
_decode_post = msgspec.json.Decoder(Post).decode


def as_item(kind: Kind, record: str, title: str, text: str) -> Item:
    item: Item = _decode_article(record) if kind == "article" else _decode_post(record)
    # No one else has it yet, and a copy by `replace` would take longer than the decoding.
    object.__setattr__(item, "text", text)
    if kind == "article":
        object.__setattr__(item, "title", title)
    return item


def read_items(db: Connection, ids: Collection[ItemId]) -> dict[int, Item]:
    """By their numbers, in order of time."""
    rows = db.execute(
        "SELECT number, kind, record, title, text FROM items JOIN texts USING (number)"
        f" WHERE id IN {EACH} ORDER BY time, number",
        (as_json(list(ids)),),
    )
    return {number: as_item(*columns) for number, *columns in rows}


def insert_items(db: Connection, items: Sequence[Item]) -> dict[int, Item]:
    """Those that were new, by their numbers."""
    added = {}
    for item in items:
        row = db.execute(
            "INSERT INTO items (id, kind, time, first_seen, record)"
            " VALUES (?, ?, ?, ?, json_remove(?, '$.title', '$.text')) ON CONFLICT DO NOTHING",
            (item.id, item.kind, item.time.timestamp(), item.first_seen.timestamp(), as_json(item)),
        )
        if row.rowcount and row.lastrowid:
            added[row.lastrowid] = item
    db.executemany(
        "INSERT INTO texts VALUES (?, ?, ?)",
        [(number, *wording(item)) for number, item in added.items()],
    )
    db.executemany("INSERT INTO handles VALUES (?, ?)", _handles(added))
    reindex(db, into=[text_part(number, item) for number, item in added.items()])
    reindex(db, into=[language_part(item.kind, n, item.lang) for n, item in added.items()])
    _count(db, added, +1)
    return added


def rewrite_item(db: Connection, number: int, item: Item) -> None:
    db.execute(
        "UPDATE items SET record = json_remove(?, '$.title', '$.text') WHERE number = ?",
        (as_json(item), number),
    )
    db.execute("UPDATE texts SET title = ?, text = ? WHERE number = ?", (*wording(item), number))


def delete_items(db: Connection, items: dict[int, Item]) -> None:
    for table, column in (
        ("pending", "item"),
        ("attachments", "item"),
        ("cues", "post"),
        ("texts", "number"),
        ("items", "number"),
    ):
        db.execute(f"DELETE FROM {table} WHERE {column} IN {EACH}", (as_json(list(items)),))
    db.executemany("DELETE FROM handles WHERE handle = ? AND post = ?", _handles(items))
    reindex(db, out=[text_part(number, item) for number, item in items.items()])
    reindex(db, out=[language_part(item.kind, n, item.lang) for n, item in items.items()])
    _count(db, items, -1)


def _handles(items: dict[int, Item]) -> list[tuple[str, int]]:
    return [
        (handle, number)
        for number, item in items.items()
        if isinstance(item, Post)
        for handle in post_handles(item)
    ]


def _count(db: Connection, items: dict[int, Item], sign: int) -> None:
    for kind, count in Counter(item.kind for item in items.values()).items():
        db.execute("UPDATE totals SET total = total + ? WHERE kind = ?", (sign * count, kind))
