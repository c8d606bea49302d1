"""What only the story writer changes: placements, merges, corrections and its own lease."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace
from datetime import datetime
from math import inf
from sqlite3 import Connection
from typing import Self

import msgspec

from newsloom.records import Correction, StoryId
from newsloom.store.sqlite.database import EACH, Database, as_json, check_token, read_lease
from newsloom.store.sqlite.work import apply_updates, mark_changed, set_stage, waiting_among
from newsloom.store.values import FIRST_STAGE, Decisions, Duty, Lease, revoked


class SqliteWriter(Database):
    def lease(self, duty: Duty) -> Lease | None:
        with self._connection() as db:
            return read_lease(db, duty)

    def swap_lease(self, duty: Duty, expected: Lease | None, new: Lease) -> bool:
        with self._transaction(write=True) as db:
            if read_lease(db, duty) != expected:
                return False
            _save_lease(db, duty, new)
            return True

    def fenced(self, duty: Duty, token: int) -> Self:
        view = copy(self)
        view._fence = duty, token
        return view

    def decide(self, token: int, decisions: Decisions) -> None:
        with self._transaction(write=True) as db:
            check_token(db, "stories", token)
            apply_updates(db, decisions.updates)
            for ended, survivor in decisions.merges:
                _merge(db, ended, survivor)
            db.executemany(
                "INSERT OR REPLACE INTO relations"
                " VALUES (:story, :other, :likeness), (:other, :story, :likeness)",
                msgspec.to_builtins(decisions.relations),
            )
            db.executemany(
                "INSERT OR IGNORE INTO cues SELECT value, number FROM json_each(?), items"
                " WHERE items.id = ?",
                [(as_json(cues), post) for post, cues in decisions.cues.items()],
            )
            for post in set(decisions.woken) - waiting_among(db, FIRST_STAGE, decisions.woken):
                set_stage(db, post, "stories")
            if decisions.correction:
                _save_correction(db, decisions.correction)

    def stories_active(
        self, lang: str, since: datetime, until: datetime | None = None
    ) -> list[StoryId]:
        return self._values(
            "SELECT story FROM items INDEXED BY articles_by_time WHERE kind = 'article'"
            " AND story IS NOT NULL AND lang = ? AND time >= ? AND time < ?"
            " GROUP BY story ORDER BY max(time), story",
            lang,
            since.timestamp(),
            until.timestamp() if until else inf,
        )

    def add_correction(self, correction: Correction) -> Correction:
        with self._transaction(write=True) as db:
            (last,) = db.execute("SELECT coalesce(max(number), 0) FROM corrections").fetchone()
            numbered = replace(correction, number=last + 1)
            _save_correction(db, numbered)
            return numbered

    def request_undo(self, number: int, by: str) -> bool:
        changed = self._write(
            "UPDATE corrections SET record = json_set(record, '$.state', 'undoing', '$.undo_by', ?)"
            " WHERE number = ? AND state = 'applied'",
            by,
            number,
        )
        return changed > 0

    def corrections(self, states: Collection[str] | None = None) -> list[Correction]:
        if states is None:
            records = self._values("SELECT record FROM corrections ORDER BY number")
        else:
            records = self._values(
                f"SELECT record FROM corrections WHERE state IN {EACH} ORDER BY number",
                as_json(list(states)),
            )
        return [msgspec.json.decode(record, type=Correction) for record in records]

    def latest_corrections(self, limit: int, offset: int = 0) -> list[Correction]:
        records = self._values(
            "SELECT record FROM corrections ORDER BY number DESC LIMIT ? OFFSET ?", limit, offset
        )
        return [msgspec.json.decode(record, type=Correction) for record in records]


def revoke_writer(db: Connection) -> None:
    _save_lease(db, "stories", revoked(read_lease(db, "stories")))


def _save_lease(db: Connection, duty: Duty, lease: Lease) -> None:
    db.execute("INSERT OR REPLACE INTO leases VALUES (?, ?)", (duty, as_json(lease)))


def _save_correction(db: Connection, correction: Correction) -> None:
    db.execute(
        "INSERT OR REPLACE INTO corrections VALUES (?, ?)", (correction.number, as_json(correction))
    )


def _merge(db: Connection, ended: StoryId, survivor: StoryId) -> None:
    mark_changed(db, [survivor])
    for statement in (
        """UPDATE items SET record = json_set(record, '$.placement.story', :survivor),
            joined = (SELECT version FROM stories WHERE id = :survivor) WHERE story = :ended""",
        """INSERT INTO stories (id, merged_into, aggregated) VALUES (:ended, :survivor, 1)
            ON CONFLICT DO UPDATE
            SET merged_into = :survivor, aggregated = version, record = NULL, error = NULL""",
        """UPDATE stories SET urgent = stories.urgent OR ended.urgent,
            last_seen = max(stories.last_seen, ended.last_seen)
            FROM stories AS ended WHERE stories.id = :survivor AND ended.id = :ended""",
        "UPDATE stories SET urgent = FALSE, last_seen = 0 WHERE id = :ended",
        "DELETE FROM tallies WHERE story = :ended",
        "UPDATE OR REPLACE relations SET story = :survivor WHERE story = :ended",
        "UPDATE OR REPLACE relations SET other = :survivor WHERE other = :ended",
        "DELETE FROM relations WHERE story = :survivor AND other = :survivor",
    ):
        db.execute(statement, {"ended": ended, "survivor": survivor})
