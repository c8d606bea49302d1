"""Removing what has grown old."""

from collections.abc import Collection
from datetime import datetime
from sqlite3 import Connection

from newsloom.records import ItemId, StoryId
from newsloom.store.sqlite.database import EACH, Database, as_json
from newsloom.store.sqlite.rows import delete_items, read_items
from newsloom.store.sqlite.writer import revoke_writer
from newsloom.store.values import Expired

_ITEMS_AT_ONCE = 1000


class SqliteExpiry(Database):
    def expire(self, before: datetime, limit: int, shelves: Collection[str] = ()) -> Expired:
        bounds = (before.timestamp(), limit)
        with self._transaction(write=True) as db:
            old = db.execute(
                """WITH RECURSIVE old (id) AS (
                    SELECT * FROM (
                        SELECT id FROM stories WHERE merged_into IS NULL AND last_seen < ?
                        ORDER BY last_seen LIMIT ?
                    ) UNION SELECT stories.id FROM stories JOIN old ON merged_into = old.id
                ) SELECT id FROM old""",
                bounds,
            )
            stories = [story for (story,) in old]
            rows = db.execute(
                f"SELECT id FROM items WHERE story IN {EACH} UNION ALL SELECT * FROM ("
                " SELECT id FROM items INDEXED BY posts_unlinked"
                " WHERE kind = 'post' AND story IS NULL AND first_seen < ? LIMIT ?)",
                (as_json(stories), *bounds),
            )
            items = [item for (item,) in rows]
            for start in range(0, len(items), _ITEMS_AT_ONCE):
                _remove_items(db, items[start : start + _ITEMS_AT_ONCE])
            if stories:
                db.execute(
                    f"DELETE FROM documents WHERE shelf IN {EACH} AND key IN {EACH}",
                    (as_json(list(shelves)), as_json([*stories, *items])),
                )
                _remove_stories(db, stories)
        return Expired(stories, items)


def _remove_items(db: Connection, ids: list[ItemId]) -> None:
    items = read_items(db, ids)
    delete_items(db, items)
    collected = [(item.id,) for item in items.values() if not item.imported]
    db.executemany("INSERT OR IGNORE INTO expired VALUES (?)", collected)


def _remove_stories(db: Connection, stories: list[StoryId]) -> None:
    for statement in (
        # The triggers on the record see to the listings and the totals.
        "UPDATE stories SET record = NULL WHERE id",
        "DELETE FROM stories WHERE id",
        "DELETE FROM tallies WHERE story",
        "DELETE FROM relations WHERE story",
        "DELETE FROM relations WHERE other",
    ):
        db.execute(f"{statement} IN {EACH}", (as_json(stories),))
    revoke_writer(db)
