"""Removing what has grown old."""

from collections.abc import Collection, Iterator
from datetime import datetime

from pymongo import InsertOne

from newsloom.records import ItemId, StoryId
from newsloom.store.mongo.conversion import pair
from newsloom.store.mongo.database import Database, Db, Document, find_each, page, slices, write_all
from newsloom.store.mongo.journal import Write, next_step
from newsloom.store.mongo.leases import (
    lease_fields,
    lease_in,
    revoke_writer,
    settled_writer,
    writer_journal,
)
from newsloom.store.mongo.plan import version_at
from newsloom.store.values import Expired, revoked


class MongoExpiry(Database):
    def expire(self, before: datetime, limit: int, shelves: Collection[str] = ()) -> Expired:
        old = {"$lt": before.timestamp()}
        with self._db() as db:
            self._check_fence(db)
            settled_writer(db)
            whole = _expire_stories(db, {"merged_into": None, "last_seen": old}, limit, shelves)
            unlinked = {"kind": "post", "story": None, "first_seen": old}
            posts = _remember(db, page(db.items.find(unlinked, ["imported"]), limit))
            for among in slices(posts):
                db.items.delete_many({"_id": among, "story": None})
            linked_meanwhile = {post["_id"] for post in find_each(db, "items", posts, ["_id"])}
        gone = [post for post in posts if post not in linked_meanwhile]
        return Expired(whole.stories, [*whole.items, *gone])


def _expire_stories(db: Db, old: Document, limit: int, shelves: Collection[str]) -> Expired:
    while limit and db.stories.find_one(old, ["_id"]):
        # A busy writer would always take the next step first.
        revoke_writer(db)
        state = settled_writer(db)
        oldest = page(db.stories.find(old, ["_id"]).sort("last_seen"), limit)
        stories = _with_redirects(db, [story["_id"] for story in oldest])
        items = _remember(db, list(find_each(db, "items", stories, ["imported"], by="story")))
        keys = [pair(shelf, key) for shelf in shelves for key in (*stories, *items)]
        writes = [*_removals(db, stories, next_step(state)), *_document_removals(db, keys)]
        # Again, since whoever has taken the lease meanwhile may have read these stories.
        latest = writer_journal(db).read()
        expect, fields = {"token": latest["token"]}, lease_fields(revoked(lease_in(latest)))
        if writer_journal(db).take_step(state, writes, expect=expect, fields=fields):
            return Expired(stories, items)
    return Expired([], [])


def _with_redirects(db: Db, stories: list[StoryId]) -> list[StoryId]:
    found = []
    while stories:
        found += stories
        redirects = find_each(db, "stories", stories, ["_id"], by="merged_into")
        stories = [story["_id"] for story in redirects]
    return found


def _remember(db: Db, items: list[Document]) -> list[ItemId]:
    """Before they go, so that no feed can bring them back in between."""
    collected = [item["_id"] for item in items if not item.get("imported")]
    write_all(db, "expired", [InsertOne({"_id": item}) for item in collected])
    return [item["_id"] for item in items]


def _removals(db: Db, stories: list[StoryId], step: int) -> Iterator[Write]:
    earlier = {"step": {"$lt": step}}
    for among in slices(stories):
        yield Write("stories", "delete all", {"_id": among, "version": {"$lt": version_at(step)}})
        yield Write("items", "delete all", {"story": among, **earlier})
        yield Write("relations", "delete all", {"story": among, **earlier})
    edges = find_each(db, "relations", stories, ["story", "other"], by="story")
    for among in slices([pair(edge["other"], edge["story"]) for edge in edges]):
        yield Write("relations", "delete all", {"_id": among, **earlier})


def _document_removals(db: Db, keys: list[str]) -> Iterator[Write]:
    """Each by its content too, so that a late write misses a document that was made anew."""
    for document in find_each(db, "documents", keys, ["content"]):
        yield Write("documents", "delete all", document)
