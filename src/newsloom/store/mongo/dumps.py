"""The whole database as entries, with no snapshot to read from and no transaction to write in."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from pymongo import InsertOne

from newsloom.records import Article, Post, StoryId
from newsloom.store.entries import (
    CorrectionEntry,
    DocumentEntry,
    Entry,
    ExpiredEntry,
    ItemEntry,
    RelationEntry,
    SerialEntry,
    SourceEntry,
    StoryEntry,
    batches,
)
from newsloom.store.mongo.conversion import (
    as_correction,
    as_item,
    decode_story,
    item_documents,
    listing,
    pair,
    unset,
)
from newsloom.store.mongo.database import Db, Document, take_numbers, write_all
from newsloom.store.mongo.leases import revoke_writer, settled_writer, writer_journal
from newsloom.store.mongo.propagation import propagate_changes
from newsloom.store.mongo.serials import number_stories, raise_serial
from newsloom.store.mongo.sources import MongoSources
from newsloom.store.mongo.stories import tally_fits
from newsloom.store.mongo.writer import correction_document
from newsloom.store.values import NotEmptyError, StoreError

_HOLD_DATA = ("items", "stories", "sources", "corrections", "documents")


class MongoDumps(MongoSources):
    has_snapshots = False

    def dump(self) -> Iterator[Entry]:
        """While no story is decided, every other write is to one item, and may be seen or missed.

        Sources come first, so that none claims to have fetched an item that the dump lacks. A
        story that changes while the items are read is dumped as still to be aggregated.
        """
        with self._db() as db:
            step = settled_writer(db).get("step")
            yield from map(SourceEntry, self.sources())
            for document in db.documents.find().sort("_id"):
                shelf, _, key = document["_id"].partition("\0")
                yield DocumentEntry(shelf, key, document["content"])
            for correction in db.corrections.find().sort("_id"):
                yield CorrectionEntry(as_correction(correction))
            versions = {each["_id"]: each["version"] for each in db.stories.find({}, ["version"])}
            kinds = {"kind": {"$in": ["article", "post"]}}
            for item in db.items.find(kinds, {"terms": False}, hint="arrival").sort("number"):
                yield _item_entry(item)
            propagate_changes(db)
            number_stories(db)
            for story in db.stories.find().sort("_id"):
                yield _story_entry(story, versions)
            for edge in db.relations.find({"likeness": {"$ne": None}}).sort("_id"):
                yield RelationEntry(edge["story"], edge["other"], edge["likeness"])
            yield from (ExpiredEntry(item["_id"]) for item in db.expired.find().sort("_id"))
            yield SerialEntry(number_stories(db))
            if writer_journal(db).read().get("step") != step:
                raise StoreError("Stories were decided while the desk was copied. Try again.")

    def load(self, entries: Iterable[Entry], name: str) -> None:
        with self._db() as db:
            if writer_journal(db).settled().get("restoring") != name:
                if any(db[collection].find_one({}, ["_id"]) for collection in _HOLD_DATA):
                    raise NotEmptyError(self._name)
                db.leases.update_one({"_id": "stories"}, {"$set": {"restoring": name}}, upsert=True)
            revoke_writer(db)
            for kind, batch in batches(entries):
                self._load(db, kind, batch)
            db.leases.update_one({"_id": "stories"}, {"$unset": unset("restoring")})

    def _load(self, db: Db, kind: type, batch: list[Any]) -> None:
        """What an earlier attempt has written is passed over."""
        if kind is SerialEntry:
            raise_serial(db, batch[-1].last)
        elif kind is SourceEntry:
            for entry in batch:
                self.save_source(entry.source)
        elif kind is ItemEntry:
            numbers = take_numbers(db, "items", len(batch))
            items = item_documents([entry.item for entry in batch], numbers)
            pairs = zip(items, batch, strict=True)
            write_all(db, "items", [InsertOne(item | _work_of(entry)) for item, entry in pairs])
        else:
            collection, as_document = _AS_DOCUMENT[kind]
            write_all(db, collection, [InsertOne(as_document(entry)) for entry in batch])


def _item_entry(document: Document) -> ItemEntry:
    item = as_item(document)
    return ItemEntry(
        article=item if isinstance(item, Article) else None,
        post=item if isinstance(item, Post) else None,
        attachments=document.get("attachments", {}),
        cues=sorted(map(int, document.get("cues", ()))),
        stage=document.get("stage"),
        backlog=document.get("backlog", False),
        error=document.get("error"),
    )


def _work_of(entry: ItemEntry) -> Document:
    fields: Document = {"attachments": entry.attachments}
    if entry.cues:
        fields["cues"] = entry.cues
    if entry.stage:
        fields |= {"stage": entry.stage, "backlog": entry.backlog, "failed": False}
    if entry.stage and entry.error is not None:
        fields |= {"failed": True, "error": entry.error}
    return fields


def _story_entry(story: Document, versions: dict[StoryId, int]) -> StoryEntry:
    changed = not story["aggregated"] == story["version"] == versions.get(story["_id"])
    # One that was saved just now has no number yet, and gets one by being saved again.
    changed |= "unnumbered" in story
    return StoryEntry(
        id=story["_id"],
        last_seen=datetime.fromtimestamp(story["last_seen"], UTC),
        merged_into=story["merged_into"],
        story=decode_story(story["record"]) if "record" in story else None,
        serial=story.get("serial", 0),
        tally=None if changed else story.get("tally"),
        changed=changed,
        urgent=story["urgent"],
        error=story.get("error"),
    )


def _story_document(entry: StoryEntry) -> Document:
    document: Document = {
        "_id": entry.id,
        "merged_into": entry.merged_into,
        "last_seen": entry.last_seen.timestamp(),
        "aggregated": 1,
        "version": 1 + entry.changed,
        "urgent": entry.urgent,
    }
    if entry.story:
        document |= listing(entry.story) | {"serial": entry.serial}
    if entry.tally is not None and tally_fits(entry.tally, document):
        document["tally"] = entry.tally
    if entry.error is not None:
        document["error"] = entry.error
    elif entry.changed:
        document["waiting"] = True
    return document


def _relation_document(edge: RelationEntry) -> Document:
    ends = {"story": edge.story, "other": edge.other}
    return {"_id": pair(edge.story, edge.other), **ends, "likeness": edge.likeness, "step": 0}


_AS_DOCUMENT: dict[type, tuple[str, Callable[[Any], Document]]] = {
    StoryEntry: ("stories", _story_document),
    RelationEntry: ("relations", _relation_document),
    CorrectionEntry: ("corrections", lambda e: correction_document(e.correction)),
    DocumentEntry: ("documents", lambda e: {"_id": pair(e.shelf, e.key), "content": e.content}),
    ExpiredEntry: ("expired", lambda e: {"_id": e.item}),
}
