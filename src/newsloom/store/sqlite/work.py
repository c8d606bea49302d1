"""The pending set, which is also the embedded runner's queue."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from sqlite3 import Connection

from newsloom.records import ItemId, Kind, StoryId
from newsloom.store.edits import wording
from newsloom.store.sqlite.database import EACH, Database, as_json
from newsloom.store.sqlite.search import language_part, reindex
from newsloom.store.values import Counts, Failure, Pending, QueueDepth, Stage, StoryChanges, Update


class SqliteWork(Database):
    def waiting(
        self, kind: Kind, stage: Stage, limit: int, *, backlog: bool | None = None
    ) -> list[ItemId]:
        return self._ids(
            "SELECT id FROM pending JOIN items ON item = number"
            " WHERE pending.kind = ? AND stage = ? AND error IS NULL"
            " AND backlog BETWEEN ? AND ? ORDER BY backlog, pending.time, item LIMIT ?",
            kind,
            stage,
            *((False, True) if backlog is None else (backlog, backlog)),
            limit,
        )

    def pending_among(self, ids: Collection[ItemId]) -> list[Pending]:
        rows = self._rows(
            "SELECT id, stage, attempts FROM items CROSS JOIN pending ON item = number"
            f" WHERE error IS NULL AND id IN {EACH} ORDER BY pending.time, item",
            as_json(list(ids)),
        )
        return [Pending(*row) for row in rows]

    def count_attempts(self, stage: Stage, ids: Collection[ItemId], change: int) -> None:
        self._write(
            "UPDATE pending SET attempts = attempts + ?"
            f" WHERE stage = ? AND item IN (SELECT number FROM items WHERE id IN {EACH})",
            change,
            stage,
            as_json(list(ids)),
        )

    def advance(self, stage: Stage, updates: Sequence[Update]) -> None:
        with self._transaction(write=True) as db:
            still_waiting = waiting_among(db, stage, [update.item for update in updates])
            apply_updates(db, [update for update in updates if update.item in still_waiting])

    def fail(self, item: ItemId, error: str) -> None:
        self._write(
            "UPDATE pending SET error = ? WHERE item = (SELECT number FROM items WHERE id = ?)",
            error,
            item,
        )

    def fail_story(self, changes: StoryChanges, error: str) -> None:
        self._write(
            "UPDATE stories SET error = ? WHERE id = ? AND version = ? AND aggregated < version",
            error,
            changes.story,
            changes.version,
        )

    def failures(self, limit: int) -> list[Failure]:
        rows = self._rows(
            "SELECT id, pending.kind, stage, error FROM pending CROSS JOIN items ON item = number"
            " WHERE error IS NOT NULL UNION ALL"
            " SELECT id, 'story', 'aggregate', error FROM stories WHERE error IS NOT NULL LIMIT ?",
            limit,
        )
        return [Failure(*row) for row in rows]

    def retry_failures(self) -> int:
        with self._transaction(write=True) as db:
            db.execute("UPDATE pending SET attempts = 0 WHERE error IS NOT NULL")
            return sum(
                db.execute(f"UPDATE {table} SET error = NULL WHERE error IS NOT NULL").rowcount
                for table in ("pending", "stories")
            )

    def has_waiting_items(self) -> bool:
        return bool(self._rows("SELECT 1 FROM depths WHERE NOT failed AND depth > 0"))

    def pending(self) -> int:
        return self.counts().pending

    def counts(self) -> Counts:
        (row,) = self._rows(
            """SELECT
                (SELECT total FROM totals WHERE kind = 'article'),
                (SELECT total FROM totals WHERE kind = 'post'),
                (SELECT total FROM totals WHERE kind = 'story'),
                (SELECT coalesce(sum(depth), 0) FROM depths WHERE NOT failed)
                + (SELECT count(*) FROM stories WHERE aggregated < version AND error IS NULL),
                (SELECT coalesce(sum(depth), 0) FROM depths WHERE failed)
                + (SELECT count(*) FROM stories WHERE error IS NOT NULL)"""
        )
        return Counts(*row)

    def queue_depths(self) -> list[QueueDepth]:
        rows = self._rows(
            """SELECT kind, stage, depth, (SELECT first_seen FROM items WHERE number = (
                SELECT min(item) FROM pending INDEXED BY pending_by_arrival
                WHERE kind = depths.kind AND stage = depths.stage AND error IS NULL
            )) FROM depths WHERE NOT failed AND depth > 0 ORDER BY kind, stage"""
        )
        return [
            QueueDepth(kind, stage, depth, datetime.fromtimestamp(oldest, UTC))
            for kind, stage, depth, oldest in rows
        ]


def waiting_among(db: Connection, stage: Stage, ids: Sequence[ItemId]) -> set[ItemId]:
    rows = db.execute(
        "SELECT id FROM items CROSS JOIN pending ON item = number"
        f" WHERE stage = ? AND id IN {EACH}",
        (stage, as_json(ids)),
    )
    return {item for (item,) in rows}


def apply_updates(db: Connection, updates: Sequence[Update]) -> None:
    touched: set[StoryId | None] = set()
    languages: dict[tuple[Kind, int], tuple[str | None, str | None]] = {}
    for update in updates:
        row = db.execute(
            "SELECT number, items.kind, lang, story, items.kind = 'article' AND backlog IS NOT TRUE"
            " FROM items LEFT JOIN pending ON item = number WHERE id = ?",
            (update.item,),
        ).fetchone()
        if row is None:
            continue
        number, kind, lang, old_story, is_urgent = row
        if update.made_from and _wording_of(db, number) != wording(update.made_from):
            continue
        if (new_lang := update.changes.get("lang", lang)) != lang:
            languages[kind, number] = languages.get((kind, number), (lang,))[0], new_lang
        for name, value in update.changes.items():
            db.execute(
                "UPDATE items SET record = json_set(record, ?, json(?)) WHERE number = ?",
                (f"$.{name}", as_json(value), number),
            )
        placement = update.changes.get("placement")
        if placement and placement.story != old_story:
            _enter(db, number, placement.story)
            touched.add(placement.story)
            if is_urgent:
                db.execute(
                    "UPDATE stories SET urgent = TRUE WHERE id IN (?, ?)",
                    (old_story, placement.story),
                )
        if update.changes:
            touched.add(old_story)
        db.executemany(
            "INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)",
            [(number, name, content) for name, content in update.attachments.items()],
        )
        set_stage(db, update.item, update.next_stage)
    mark_changed(db, filter(None, touched))
    reindex(
        db,
        out=[language_part(*item, old) for item, (old, _) in languages.items()],
        into=[language_part(*item, new) for item, (_, new) in languages.items()],
    )


def set_stage(db: Connection, item: ItemId, stage: Stage | None) -> None:
    if stage is None:
        db.execute(
            "DELETE FROM pending WHERE item = (SELECT number FROM items WHERE id = ?)", (item,)
        )
    else:
        db.execute(
            "INSERT INTO pending SELECT number, kind, ?,"
            " json_extract(record, '$.imported'), time, NULL, 0 FROM items WHERE id = ?"
            " ON CONFLICT DO UPDATE SET stage = excluded.stage, error = NULL, attempts = 0",
            (stage, item),
        )


def mark_changed(db: Connection, stories: Iterable[StoryId]) -> None:
    db.execute(
        f"UPDATE stories SET version = version + 1, error = NULL WHERE id IN {EACH}",
        (as_json(list(stories)),),
    )


def _wording_of(db: Connection, number: int) -> tuple[str | None, str]:
    title, text = db.execute("SELECT title, text FROM texts WHERE number = ?", (number,)).fetchone()
    return title, text


def _enter(db: Connection, number: int, story: StoryId) -> None:
    db.execute(
        "INSERT INTO stories (id, last_seen) SELECT ?, first_seen FROM items WHERE number = ?"
        " ON CONFLICT DO UPDATE"
        " SET merged_into = NULL, last_seen = max(last_seen, excluded.last_seen)",
        (story, number),
    )
    db.execute(
        "UPDATE items SET joined = (SELECT version + 1 FROM stories WHERE id = ?) WHERE number = ?",
        (story, number),
    )
