"""What only the story writer changes: placements, merges and corrections."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from math import inf

from pymongo.errors import DuplicateKeyError

from newsloom.records import Correction, StoryId
from newsloom.store.mongo.conversion import as_correction, correction_fields
from newsloom.store.mongo.database import Database, Document, page
from newsloom.store.mongo.journal import next_step
from newsloom.store.mongo.leases import settled_writer, writer_journal
from newsloom.store.mongo.plan import Plan
from newsloom.store.mongo.schema import SOME
from newsloom.store.values import Decisions, LeaseLostError


class MongoWriter(Database):
    def decide(self, token: int, decisions: Decisions) -> None:
        with self._db() as db:
            state = settled_writer(db)
            if state.get("token") != token:
                raise LeaseLostError
            if "journal" in state:
                raise LeaseLostError("These decisions were made while earlier ones were half done.")
            writes = Plan(db, decisions, next_step(state)).writes()
            if not writer_journal(db).take_step(state, writes, expect={"token": token}, fields={}):
                raise LeaseLostError

    def stories_active(
        self, lang: str, since: datetime, until: datetime | None = None
    ) -> list[StoryId]:
        span = {"$gte": since.timestamp(), "$lt": until.timestamp() if until else inf}
        stages: list[Document] = [
            {"$match": {"kind": "article", "story": SOME, "lang": lang, "time": span}},
            {"$group": {"_id": "$story", "last": {"$max": "$time"}}},
            {"$sort": {"last": 1, "_id": 1}},
        ]
        with self._db() as db:
            return [story["_id"] for story in db.items.aggregate(stages, hint="placed")]

    def add_correction(self, correction: Correction) -> Correction:
        with self._db() as db:
            while True:
                last = db.corrections.find_one({}, ["_id"], sort=[("_id", -1)])
                numbered = replace(correction, number=last["_id"] + 1 if last else 1)
                with suppress(DuplicateKeyError):
                    db.corrections.insert_one(correction_document(numbered))
                    return numbered

    def request_undo(self, number: int, by: str) -> bool:
        with self._db() as db:
            applied = {"_id": number, "state": "applied"}
            undoing = {"$set": {"state": "undoing", "undo_by": by}}
            return db.corrections.update_one(applied, undoing).matched_count > 0

    def corrections(self, states: Collection[str] | None = None) -> list[Correction]:
        where = {} if states is None else {"state": {"$in": list(states)}}
        with self._db() as db:
            return [as_correction(each) for each in db.corrections.find(where).sort("_id")]

    def latest_corrections(self, limit: int, offset: int = 0) -> list[Correction]:
        with self._db() as db:
            found = page(db.corrections.find().sort("_id", -1), limit, offset)
        return list(map(as_correction, found))


def correction_document(correction: Correction) -> Document:
    return {"_id": correction.number, "step": 0, **correction_fields(correction)}
