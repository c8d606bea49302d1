"""Stories as the aggregator saves them and the desk reads them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from bson import ObjectId
from pymongo import UpdateOne

from newsloom.records import ItemId, Kind, Moment, Relation, Story, StoryId
from newsloom.store.mongo.conversion import ITEM_FIELDS, as_item, decode_story, listing
from newsloom.store.mongo.database import LARGEST_BYTES, Database, Document, page, write_all
from newsloom.store.mongo.propagation import propagate_changes
from newsloom.store.mongo.schema import PRESENT, SOME
from newsloom.store.mongo.serials import number_stories
from newsloom.store.terms import facet
from newsloom.store.values import ANY_STORY, StoryChanges, StoryFilter, StoryOrder

_ORDER_FIELDS: dict[StoryOrder, tuple[str, ...]] = {
    "heat": ("heat",),
    "biggest": ("reach", "articles"),
    "newest": ("started",),
    "divided": ("division",),
}
_IN_ORDER = [("time", 1), ("number", 1)]
_STORIES_AT_ONCE = 200


class MongoStories(Database):
    # The publishers, with the last serial number and the number of stories that they were true of.
    _publishers: tuple[object, dict[str, int]] = (None, {})

    def resolve(self, story: StoryId) -> StoryId | None:
        living = self._living(story)
        return living["_id"] if living else None

    def story(self, story: StoryId) -> Story | None:
        living = self._living(story, "record")
        return decode_story(living["record"]) if living and "record" in living else None

    def stories(
        self, order: StoryOrder, limit: int, offset: int = 0, where: StoryFilter = ANY_STORY
    ) -> list[Story]:
        fields = _ORDER_FIELDS[order]
        tests = [{fields[0]: {"$gt": 0} if order == "divided" else PRESENT}, *_tests(where)]
        with self._db() as db:
            falling = [(field, -1) for field in (*fields, "_id")]
            found = db.stories.find({"$and": tests}, ["record"], sort=falling)
            return [decode_story(story["record"]) for story in page(found, limit, offset)]

    def saved_stories(self, after: int, limit: int) -> list[tuple[int, Story]]:
        with self._db() as db:
            where = {"serial": {"$gt": after, "$lte": number_stories(db)}}
            found = page(db.stories.find(where, ["serial", "record"]).sort("serial"), limit)
        return [(story["serial"], decode_story(story["record"])) for story in found]

    def last_serial(self) -> int:
        with self._db() as db:
            return number_stories(db)

    def publishers(self) -> dict[str, int]:
        stages: list[Document] = [
            {"$unwind": "$publishers"},
            {"$group": {"_id": "$publishers", "stories": {"$sum": 1}}},
            {"$sort": {"stories": -1, "_id": 1}},
        ]
        with self._db() as db:
            state = number_stories(db), db.stories.count_documents({"serial": {"$gte": 0}})
            if state != self._publishers[0]:
                counted = {each["_id"]: each["stories"] for each in db.stories.aggregate(stages)}
                self._publishers = state, counted
        return dict(self._publishers[1])

    def all_stories(self) -> Iterator[Story]:
        with self._db() as db:
            listed = db.stories.find({"started": PRESENT}, ["_id"]).sort(["started", "_id"])
            # The ids are read whole, since the server drops a cursor that is left idle.
            ids = list(dict.fromkeys(story["_id"] for story in listed))
            for start in range(0, len(ids), _STORIES_AT_ONCE):
                batch = ids[start : start + _STORIES_AT_ONCE]
                found = db.stories.find({"_id": {"$in": batch}, "record": PRESENT}, ["record"])
                records = {story["_id"]: story["record"] for story in found}
                yield from (decode_story(records[story]) for story in batch if story in records)

    def members(
        self, story: StoryId, kind: Kind, limit: int | None = None, offset: int = 0
    ) -> list[ItemId]:
        with self._db() as db:
            found = db.items.find(_members(story, kind), ["_id"], sort=_IN_ORDER, hint="members")
            return [item["_id"] for item in page(found, limit, offset)]

    def copies(self, story: StoryId) -> dict[ItemId, ItemId]:
        where = _members(story, "article") | {"copy_of": SOME}
        with self._db() as db:
            found = db.items.find(where, ["copy_of"], hint="members")
            return {item["_id"]: item["copy_of"] for item in found}

    def published_at(self, story: StoryId, time: datetime) -> Moment | None:
        where = _members(story, "article") | {"time": time.timestamp()}
        with self._db() as db, db.items.find(where, ITEM_FIELDS, hint="members") as found:
            dates = (as_item(item).published for item in found.sort(_IN_ORDER))
            return next(filter(None, dates), None)

    def relations(self, story: StoryId, limit: int) -> list[Relation]:
        with self._db() as db:
            found = db.relations.find({"story": story, "likeness": {"$ne": None}})
            edges = page(found.sort("likeness", -1), limit)
        return [Relation(story, edge["other"], edge["likeness"]) for edge in edges]

    def changed_stories(self, limit: int, *, only_urgent: bool = False) -> list[StoryChanges]:
        where = {"waiting": True} | ({"urgent": True} if only_urgent else {})
        articles: defaultdict[StoryId, dict[ItemId, int]] = defaultdict(dict)
        with self._db() as db:
            propagate_changes(db)
            found = db.stories.find(where, ["version", "aggregated", "tally"], hint="waiting")
            changed = page(found.sort([("urgent", -1), ("aggregated", 1)]), limit)
            stories = {story["_id"]: story for story in changed}
            if stories:
                of_these = {"story": {"$in": list(stories)}, "kind": "article"}
                for article in db.items.find(of_these, ["story", "joined"], hint="members"):
                    articles[article["story"]][article["_id"]] = article["joined"]
        return [_changes(story, articles[id]) for id, story in stories.items()]

    def hottest_tallies(self, limit: int) -> list[tuple[StoryId, bytes]]:
        with self._db() as db:
            found = db.stories.find({"heat": PRESENT, "tally": PRESENT}, ["tally"], hint="heat")
            hottest = page(found.sort([("heat", -1), ("_id", -1)]), limit)
        return [(story["_id"], story["tally"]) for story in hottest]

    def save_stories(self, results: Sequence[tuple[StoryChanges, Story, bytes]]) -> None:
        with self._db() as db:
            write_all(db, "stories", [_saved(*result) for result in results])
            number_stories(db)

    def _living(self, story: StoryId, *fields: str) -> Document | None:
        passed = set()
        with self._db() as db:
            # A step that is half done can have two stories redirect to each other.
            while story not in passed:
                found = db.stories.find_one({"_id": story}, ["merged_into", *fields])
                if found is None or found["merged_into"] is None:
                    return found
                passed.add(story)
                story = found["merged_into"]
        return None


def tally_fits(tally: bytes, fields: Document) -> bool:
    """One that does not is left out, and made afresh whenever its story changes."""
    return len(tally) + len(fields.get("record", b"")) <= LARGEST_BYTES


def _members(story: StoryId, kind: Kind) -> Document:
    return {"story": story, "kind": kind}


def _tests(where: StoryFilter) -> Iterator[Document]:
    if where.least_publishers:
        yield {"reach": {"$gte": where.least_publishers}}
    for test, time in (("$gte", where.since), ("$lt", where.until)):
        if time:
            yield {"started": {test: time.timestamp()}}
    if where.lang:
        yield {"lang": where.lang.casefold()}
    if where.entity is not None:
        yield {"facets": facet("entity", where.entity)}
    for test, names in (("$in", where.covered_by), ("$nin", where.missed_by)):
        if names:
            yield {"facets": {test: [facet("publisher", name) for name in names]}}


def _changes(story: Document, joinings: dict[ItemId, int]) -> StoryChanges:
    """Articles that a half-done step has brought belong to the story's next version."""
    had = {item: joined for item, joined in joinings.items() if joined <= story["version"]}
    new = [item for item, joined in had.items() if joined > story["aggregated"]]
    return StoryChanges(story["_id"], story["version"], story.get("tally"), len(had), new)


def _saved(changes: StoryChanges, story: Story, tally: bytes) -> UpdateOne:
    version, fields = changes.version, listing(story)
    has_changed = {"$gt": ["$version", version]}
    kept = tally if tally_fits(tally, fields) else "$$REMOVE"
    saved = {name: {"$literal": value} for name, value in fields.items()} | {
        "aggregated": version,
        "unnumbered": ObjectId(),
        "tally": {"$cond": [{"$gt": ["$reworded", version]}, "$$REMOVE", kept]},
        "waiting": {"$cond": [has_changed, True, "$$REMOVE"]},
        "urgent": {"$and": ["$urgent", has_changed]},
        "error": "$$REMOVE",
    }
    return UpdateOne({"_id": story.id, "aggregated": {"$lt": version}}, [{"$set": saved}])
