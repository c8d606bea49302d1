"""Articles and posts: adding, reading, editing and deleting them."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pymongo import InsertOne

from newsloom.records import Article, Item, ItemId, Kind, Post
from newsloom.store.edits import edited
from newsloom.store.mongo.conversion import (
    ITEM_FIELDS,
    as_item,
    in_order,
    item_documents,
    to_stage,
    unset,
    wordings,
)
from newsloom.store.mongo.database import (
    Database,
    Db,
    Document,
    find_each,
    page,
    slices,
    take_numbers,
    write_all,
)
from newsloom.store.mongo.propagation import change_mark, propagate_changes
from newsloom.store.mongo.schema import SOME
from newsloom.store.values import FIRST_STAGE, Attachment, Edits

_EDITED_FIELDS = (*ITEM_FIELDS, "edits", "backlog")


class MongoItems(Database):
    def add(self, items: Sequence[Item], *, backlog: bool = False) -> int:
        with self._db() as db:
            taken = _ids_in(db, "items", [item.id for item in items])
            taken |= _ids_in(db, "expired", [item.id for item in items if not item.imported])
            new: dict[ItemId, Item] = {}
            for item in items:
                if item.id not in taken:
                    new.setdefault(item.id, item)
            if not new:
                return 0
            documents = item_documents([*new.values()], take_numbers(db, "items", len(new)))
            waiting = {"stage": FIRST_STAGE, "failed": False, "backlog": backlog}
            return write_all(db, "items", [InsertOne(each | waiting) for each in documents])

    def known(self, ids: Collection[ItemId]) -> set[ItemId]:
        with self._db() as db:
            stored = _ids_in(db, "items", ids)
            return stored | _ids_in(db, "expired", set(ids) - stored)

    def articles(self, ids: Collection[ItemId]) -> list[Article]:
        return [item for item in self._items(ids, "_id") if isinstance(item, Article)]

    def posts(self, ids: Collection[ItemId]) -> list[Post]:
        return [item for item in self._items(ids, "_id") if isinstance(item, Post)]

    def posts_known_as(self, handles: Collection[str]) -> list[Post]:
        return [item for item in self._items(handles, "handles") if isinstance(item, Post)]

    def attachments(self, name: Attachment, ids: Collection[ItemId]) -> dict[ItemId, bytes]:
        with self._db() as db:
            return {
                item["_id"]: item["attachments"][name]
                for item in find_each(db, "items", ids, [f"attachments.{name}"])
                if name in item.get("attachments", ())
            }

    def item_ids(self, kind: Kind) -> Iterator[ItemId]:
        order = [("time", 1), ("number", 1)]
        with self._db() as db:
            # Read whole, since the server drops a cursor that a slow reader leaves idle.
            found = db.items.find({"kind": kind}, ["_id"], sort=order, allow_disk_use=True)
            return iter([item["_id"] for item in found])

    def latest_articles(self, lang: str, limit: int) -> list[ItemId]:
        where = {"kind": "article", "story": SOME, "lang": lang}
        with self._db() as db:
            found = db.items.find(where, ["_id"], hint="placed").sort("time", -1)
            return [item["_id"] for item in page(found, limit)]

    def posts_cued(self, cues: Collection[int], at_least: int) -> list[ItemId]:
        if not cues:
            return []
        wanted = list(set(cues))
        shared = {"$size": {"$setIntersection": [{"$ifNull": ["$cues", []]}, wanted]}}
        where = {"cues": {"$in": wanted}, "$expr": {"$gte": [shared, at_least]}}
        with self._db() as db:
            return [post["_id"] for post in db.items.find(where, ["_id"], hint="cues")]

    def edit(self, edits: Mapping[ItemId, Edits]) -> None:
        with self._db() as db:
            for item, changes in edits.items():
                while not self._try_edit(db, item, changes):
                    pass
            propagate_changes(db)

    def delete_posts(self, ids: Collection[ItemId]) -> int:
        emptied = [{"$project": {"story": 1}}, {"$set": change_mark()}]
        with self._db() as db:
            deleted = sum(
                db.items.update_many({"_id": among, "kind": "post"}, emptied).matched_count
                for among in slices(ids)
            )
            propagate_changes(db)
            return deleted

    def _try_edit(self, db: Db, item: ItemId, edits: Edits) -> bool:
        """False if another edit came between reading the item and writing it."""
        before = db.items.find_one({"_id": item, "kind": SOME}, _EDITED_FIELDS)
        if before is None:
            return True
        self._check_fence(db)
        after, is_reworded = edited(as_item(before), edits)
        fields = wordings([after])[0] | {"edits": before["edits"] + 1}
        change: Document = {"$set": fields}
        if is_reworded and after.kind == "post":
            fields |= change_mark() | {"share": None, "sentiment": None}
            change = to_stage(FIRST_STAGE, fields, backlog=before.get("backlog", after.imported))
        elif is_reworded:
            fields |= change_mark() | {"reworded": True}
            change["$unset"] = unset("attachments.tags")
        return (
            db.items.update_one({"_id": item, "edits": before["edits"]}, change).matched_count > 0
        )

    def _items(self, keys: Collection[str], by: str) -> list[Item]:
        with self._db() as db:
            found = find_each(db, "items", keys, ITEM_FIELDS, by=by)
            distinct = {item["_id"]: item for item in found if "kind" in item}
        return [as_item(item) for item in in_order(distinct.values())]


def _ids_in(db: Db, collection: str, ids: Collection[ItemId]) -> set[ItemId]:
    return {found["_id"] for found in find_each(db, collection, ids, ["_id"])}
