"""Writes to several documents that take effect whole, on a server with no transactions.

The writes of a step are first put into one document, by compare-and-swap. From then on anyone may
carry them out, any number of times and however late: each write's condition makes it miss a
document that this step or a later one has reached. The next step begins when they are done.
"""

import zlib
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import bson
from pymongo import DeleteMany, UpdateMany, UpdateOne

from newsloom.store.mongo.database import Db, Document, write_all
from newsloom.store.values import TooLargeError

# Half of a document's limit, so that each write of a step that fits is within the limit too.
_LARGEST_STEP_BYTES = 8 * 2**20


class Write(NamedTuple):
    """Neighbouring writes to one collection are carried out in any order."""

    collection: str
    how: Literal["update", "upsert", "update all", "delete all"]
    where: Document
    update: Document | None = None


class Journal:
    """Lives in a document that has other fields too, which a step can test and set."""

    def __init__(self, db: Db, collection: str, name: str) -> None:
        self._db = db
        self._collection = db[collection]
        self._id = {"_id": name}

    def read(self) -> Document:
        return self._collection.find_one(self._id) or self._id

    def settled(self) -> Document:
        """The document, once the step that it held has been carried out."""
        state = self.read()
        self.finish(state)
        return state

    def finish(self, state: Document) -> None:
        if "journal" in state:
            packed = bson.decode(zlib.decompress(state["journal"]))
            self._carry_out(state["step"], [Write(*write) for write in packed["writes"]])

    def take_step(
        self, state: Document, writes: Sequence[Write], *, expect: Document, fields: Document
    ) -> bool:
        """False, with nothing written, if another step has followed `state`, or `expect` fails."""
        step = next_step(state)
        journal = zlib.compress(bson.encode({"writes": writes}), level=1)
        if len(journal) > _LARGEST_STEP_BYTES:
            raise TooLargeError("That changes more items at once than MongoDB allows.")
        taken = self._collection.update_one(
            self._id | expect | {"step": state.get("step")},
            {"$set": fields | {"step": step, "journal": journal}},
        )
        if taken.matched_count:
            self._carry_out(step, writes)
        return taken.matched_count > 0

    def _carry_out(self, step: int, writes: Sequence[Write]) -> None:
        for collection, run in groupby(writes, lambda write: write.collection):
            write_all(self._db, collection, [_request(write) for write in run])
        self._collection.update_one(self._id | {"step": step}, {"$unset": {"journal": ""}})


def next_step(state: Document) -> int:
    return int(state.get("step", 0)) + 1


def _request(write: Write) -> DeleteMany | UpdateMany | UpdateOne:
    if write.update is None:
        return DeleteMany(write.where)
    if write.how == "update all":
        return UpdateMany(write.where, write.update)
    return UpdateOne(write.where, write.update, upsert=write.how == "upsert")
