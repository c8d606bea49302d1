"""The pending set."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from itertools import product
from typing import get_args

from pymongo import UpdateOne, WriteConcern

from newsloom.records import ItemId, Kind, StoryId
from newsloom.store.mongo.conversion import in_order, results_of, to_stage, unset, worded_as
from newsloom.store.mongo.database import Database, Db, find_each, page, write_all
from newsloom.store.mongo.propagation import change_mark, propagate_changes
from newsloom.store.mongo.schema import PRESENT
from newsloom.store.values import Counts, Failure, Pending, QueueDepth, Stage, StoryChanges, Update

_IN_TURN = [("backlog", 1), ("time", 1), ("number", 1)]


class MongoWork(Database):
    # The numbers of articles and posts, with the state of the collection that they were true of.
    _totals: tuple[object, int, int] = (None, 0, 0)

    def waiting(
        self, kind: Kind, stage: Stage, limit: int, *, backlog: bool | None = None
    ) -> list[ItemId]:
        where = {"failed": False, "kind": kind, "stage": stage}
        if backlog is not None:
            where["backlog"] = backlog
        with self._db() as db:
            found = db.items.find(where, ["_id"], sort=_IN_TURN, hint="pending", batch_size=limit)
            return [item["_id"] for item in page(found, limit)]

    def pending_among(self, ids: Collection[ItemId]) -> list[Pending]:
        fields = ["stage", "failed", "attempts", "time", "number"]
        with self._db() as db:
            found = in_order(e for e in find_each(db, "items", ids, fields) if "stage" in e)
        return [
            Pending(e["_id"], e["stage"], e.get("attempts", 0)) for e in found if not e["failed"]
        ]

    def count_attempts(self, stage: Stage, ids: Collection[ItemId], change: int) -> None:
        where = {"_id": {"$in": list(ids)}, "stage": stage}
        with self._db() as db:
            # The count has to outlive a worker, not the server, so it waits for no disk.
            items = db.items.with_options(write_concern=WriteConcern(1))
            items.update_many(where, {"$inc": {"attempts": change}})

    def advance(self, stage: Stage, updates: Sequence[Update]) -> None:
        with self._db() as db:
            found = find_each(db, "items", [update.item for update in updates], ["story"])
            stories = {item["_id"]: item["story"] for item in found}
            writes = [_advanced(stage, u, stories[u.item]) for u in updates if u.item in stories]
            write_all(db, "items", writes)
            if any(stories.values()):
                propagate_changes(db)

    def fail(self, item: ItemId, error: str) -> None:
        with self._db() as db:
            set_aside = {"$set": {"failed": True, "error": error}}
            db.items.update_one({"_id": item, "failed": PRESENT}, set_aside)

    def fail_story(self, changes: StoryChanges, error: str) -> None:
        version = changes.version
        where = {"_id": changes.story, "version": version, "aggregated": {"$lt": version}}
        with self._db() as db:
            db.stories.update_one(where, {"$set": {"error": error}, "$unset": unset("waiting")})

    def failures(self, limit: int) -> list[Failure]:
        with self._db() as db:
            fields = ["kind", "stage", "error"]
            items = page(db.items.find({"failed": True}, fields), limit)
            stories = page(db.stories.find({"error": PRESENT}, ["error"]), limit - len(items))
        return [
            *(Failure(each["_id"], each["kind"], each["stage"], each["error"]) for each in items),
            *(Failure(each["_id"], "story", "aggregate", each["error"]) for each in stories),
        ]

    def retry_failures(self) -> int:
        cleared = {"$unset": unset("error", "attempts")}
        with self._db() as db:
            items = db.items.update_many({"failed": True}, cleared | {"$set": {"failed": False}})
            stories = db.stories.update_many(
                {"error": PRESENT}, cleared | {"$set": {"waiting": True}}
            )
            return items.matched_count + stories.matched_count

    def has_waiting_items(self) -> bool:
        with self._db() as db:
            return db.items.find_one({"failed": False}, ["_id"], hint="pending") is not None

    def pending(self) -> int:
        """Counted in the order in which work moves on, so that none slips between two counts."""
        with self._db() as db:
            items = db.items.count_documents({"failed": False}, hint="pending")
            half_done = db.leases.count_documents({"_id": "stories", "journal": PRESENT})
            propagate_changes(db)
            return items + half_done + db.stories.count_documents({"waiting": True})

    def counts(self) -> Counts:
        with self._db() as db:
            pending = self.pending()
            failed = db.items.count_documents({"failed": True}, hint="pending")
            failed += db.stories.count_documents({"error": PRESENT})
            stories = db.stories.count_documents({"heat": {"$gte": float("-inf")}})
            return Counts(*self._items_by_kind(db), stories, pending, failed)

    def queue_depths(self) -> list[QueueDepth]:
        depths = []
        with self._db() as db:
            for kind, stage in sorted(product(get_args(Kind), get_args(Stage))):
                queue = {"failed": False, "kind": kind, "stage": stage}
                seen = db.items.find(queue, {"first_seen": True, "_id": False}, hint="pending")
                for oldest in page(seen.sort("first_seen"), 1):
                    waiting = db.items.count_documents(queue, hint="pending")
                    first_seen = datetime.fromtimestamp(oldest["first_seen"], UTC)
                    depths.append(QueueDepth(kind, stage, waiting, first_seen))
        return depths

    def _items_by_kind(self, db: Db) -> tuple[int, int]:
        """The server's own total is wrong after a crash, but it does show when to count again."""
        state = db.counters.find_one({"_id": "items"}), db.items.estimated_document_count()
        if state != self._totals[0]:
            articles, posts = (
                db.items.count_documents({"kind": kind}, hint="arrival")
                for kind in ("article", "post")
            )
            self._totals = state, articles, posts
        return self._totals[1:]


def _advanced(stage: Stage, update: Update, story: StoryId | None) -> UpdateOne:
    fields = results_of(update) | (change_mark() if story and update.changes else {})
    where = {"_id": update.item, "stage": stage, "story": story} | worded_as(update.made_from)
    return UpdateOne(where, to_stage(update.next_stage, fields))
