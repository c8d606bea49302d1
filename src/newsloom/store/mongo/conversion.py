"""Records as documents, and back."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from xxhash import xxh3_64_digest

from newsloom.identity import post_handles
from newsloom.records import Article, Correction, Item, Post, Story
from newsloom.store.edits import wording
from newsloom.store.mongo.database import LARGEST_BYTES, Document
from newsloom.store.terms import searchable, stems, story_facets
from newsloom.store.values import Changes, Stage, StoreError, Update

# Analysis sets these one by one, so they stand beside the record, and overrule it.
_ANALYSED = tuple(Changes.__annotations__)
ITEM_FIELDS = ("kind", "record", "time", "number", *_ANALYSED)
LISTING_FIELDS = (
    "record",
    "heat",
    "started",
    "division",
    "lang",
    "reach",
    "articles",
    "publishers",
    "facets",
)
_BYTES_BESIDE_A_TERM = 12

decode_story = msgspec.json.Decoder(Story).decode


def item_documents(items: Sequence[Item], numbers: Iterable[int]) -> list[Document]:
    documents = []
    for item, number, words in zip(items, numbers, wordings(items), strict=True):
        document = words | {
            "_id": item.id,
            "kind": item.kind,
            "number": number,
            "time": item.time.timestamp(),
            "first_seen": item.first_seen.timestamp(),
            "imported": item.imported,
            "story": item.story,
            "joined": 0,
            "step": 0,
            "edits": 0,
        }
        document |= msgspec.to_builtins(
            {name: getattr(item, name) for name in _ANALYSED if hasattr(item, name)}
        )
        if isinstance(item, Post) and (handles := post_handles(item)):
            document["handles"] = sorted(handles)
        documents.append(document)
    return documents


def wordings(items: Sequence[Item]) -> list[Document]:
    """The fields that an edit rewrites."""
    found = []
    for item, terms in zip(items, stems([searchable(item) for item in items]), strict=True):
        record = msgspec.json.encode(item)
        if 2 * len(record) + _BYTES_BESIDE_A_TERM * len(terms) > LARGEST_BYTES:
            raise StoreError(
                f"The {item.kind} {item.external_id or item.id} has {len(record):,} bytes, "
                "too many for MongoDB. Shorten it or leave it out."
            )
        found.append({"record": record, "terms": terms} | worded_as(item))
    return found


def worded_as(item: Item | None) -> Document:
    """The field by which a write misses an item that has been reworded since it was read."""
    return {"wording": xxh3_64_digest(msgspec.json.encode(wording(item)))} if item else {}


def as_item(document: Document) -> Item:
    analysed = {name: document[name] for name in _ANALYSED if name in document}
    kind: type[Item] = Article if document["kind"] == "article" else Post
    return msgspec.convert(msgspec.json.decode(document["record"]) | analysed, kind)


def in_order(documents: Iterable[Document]) -> list[Document]:
    return sorted(documents, key=lambda document: (document["time"], document["number"]))


def results_of(update: Update) -> Document:
    """The fields that an update sets, but for the stage."""
    attached = {f"attachments.{name}": content for name, content in update.attachments.items()}
    return attached | dict(msgspec.to_builtins(update.changes))


def to_stage(stage: Stage | None, fields: Document, *, backlog: bool = False) -> Document:
    """An update that sets the fields, and leaves the item waiting for a stage, or for none."""
    if stage is None:
        return {"$set": fields, "$unset": unset("stage", "failed", "backlog", "error", "attempts")}
    return {
        "$set": fields | {"stage": stage, "failed": False},
        "$max": {"backlog": backlog},
        "$unset": unset("error", "attempts"),
    }


def listing(story: Story) -> Document:
    """The record, and what stories are ordered and filtered by."""
    return {
        "record": msgspec.json.encode(story),
        "heat": story.heat,
        "started": story.started.timestamp(),
        "division": story.reaction.division,
        "lang": story.lang.casefold(),
        "reach": len(story.publishers),
        "articles": story.articles,
        "publishers": sorted(set(filter(None, story.publishers))),
        "facets": sorted({facet for facet, _ in story_facets(story)}),
    }


def correction_fields(correction: Correction) -> Document:
    # It lists every item that it moved, which for a large story is too much uncompressed.
    return {"state": correction.state, "record": zlib.compress(msgspec.json.encode(correction))}


def as_correction(document: Document) -> Correction:
    correction = msgspec.json.decode(zlib.decompress(document["record"]), type=Correction)
    undo_by = document.get("undo_by", correction.undo_by)
    return replace(correction, state=document["state"], undo_by=undo_by)


def pair(first: str, second: str) -> str:
    """An id of two parts, which sorts as they do."""
    return f"{first}\0{second}"


def unset(*fields: str) -> dict[str, Any]:
    return dict.fromkeys(fields, "")
