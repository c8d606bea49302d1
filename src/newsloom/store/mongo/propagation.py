"""Letting stories know of changes to their items that the story writer did not make.

The write that changes such an item also marks it `untold`, so a crash cannot part the two. Whoever
next asks about changed stories passes the news on, and takes the mark away.
"""

from bson import ObjectId
from pymongo import DeleteOne, UpdateOne

from newsloom.store.mongo.conversion import unset
from newsloom.store.mongo.database import Db, Document, write_all
from newsloom.store.mongo.schema import PRESENT

_NEXT_VERSION = {"$add": ["$version", 1]}
_CHANGED = {"version": _NEXT_VERSION, "waiting": True, "error": "$$REMOVE"}
_REWORDED = {"reworded": _NEXT_VERSION, "tally": "$$REMOVE"}


def change_mark() -> Document:
    """Each mark differs, so that taking one away leaves a later one."""
    return {"untold": ObjectId()}


def propagate_changes(db: Db) -> None:
    items = list(db.items.find({"untold": PRESENT}, ["story", "kind", "untold", "reworded"]))
    reworded = {item["story"] for item in items if item.get("reworded")}
    stories = [
        UpdateOne(
            {"_id": story, "merged_into": None},
            [{"$set": _CHANGED | (_REWORDED if story in reworded else {})}],
        )
        for story in {item["story"] for item in items} - {None}
    ]
    write_all(db, "stories", stories)
    write_all(db, "items", [_unmarked(item) for item in items])


def _unmarked(item: Document) -> UpdateOne | DeleteOne:
    marked = {"_id": item["_id"], "untold": item["untold"]}
    # Of a deleted post, only the mark and the story were left.
    if "kind" not in item:
        return DeleteOne(marked)
    return UpdateOne(marked, {"$unset": unset("untold", "reworded")})
