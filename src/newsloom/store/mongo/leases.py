"""Leases. That of the stories also holds the writer's journal, which it thereby fences."""

from contextlib import suppress
from copy import copy
from typing import Self

import msgspec
from pymongo.errors import DuplicateKeyError

from newsloom.store.mongo.database import Database, Db, Document
from newsloom.store.mongo.journal import Journal
from newsloom.store.values import Duty, Lease, StoreError, revoked


class MongoLeases(Database):
    def lease(self, duty: Duty) -> Lease | None:
        with self._db() as db:
            return lease_in(db.leases.find_one({"_id": duty}, ["record"]) or {})

    def swap_lease(self, duty: Duty, expected: Lease | None, new: Lease) -> bool:
        with self._db() as db:
            if not _swap(db, duty, expected, new):
                return False
            if duty == "stories" and (expected is None or expected.token != new.token):
                settled_writer(db)
            return True

    def fenced(self, duty: Duty, token: int) -> Self:
        view = copy(self)
        view._fence = duty, token
        return view


def writer_journal(db: Db) -> Journal:
    return Journal(db, "leases", "stories")


def settled_writer(db: Db) -> Document:
    state = writer_journal(db).settled()
    if "restoring" in state:
        raise StoreError(
            "This desk is only partly restored. If no restore is running, "
            "run newsloom restore again with the same file."
        )
    return state


def revoke_writer(db: Db) -> None:
    while True:
        held = lease_in(writer_journal(db).read())
        if _swap(db, "stories", held, revoked(held)):
            return


def lease_in(state: Document) -> Lease | None:
    return msgspec.json.decode(state["record"], type=Lease) if "record" in state else None


def lease_fields(lease: Lease) -> Document:
    # BSON would cut the time to milliseconds.
    return {"token": lease.token, "record": msgspec.json.encode(lease)}


def _swap(db: Db, duty: Duty, expected: Lease | None, new: Lease) -> bool:
    held = lease_fields(expected) if expected else {"record": {"$exists": False}}
    with suppress(DuplicateKeyError):
        swapped = db.leases.update_one(
            {"_id": duty, **held}, {"$set": lease_fields(new)}, upsert=expected is None
        )
        return bool(swapped.matched_count or swapped.did_upsert)
    return False
