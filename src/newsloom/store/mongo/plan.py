"""The story writer's decisions as the writes of one step of its journal.

An item, relation or correction is stamped with the last step that reached it. A story's version
has the step in its high bits, and counts other changes in the low ones.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.records import ItemId, StoryId
from newsloom.store.mongo.conversion import (
    LISTING_FIELDS,
    correction_fields,
    pair,
    results_of,
    to_stage,
    unset,
    worded_as,
)
from newsloom.store.mongo.database import Db, Document, find_each
from newsloom.store.mongo.journal import Write
from newsloom.store.values import FIRST_STAGE, Decisions, Stage, Update


@dataclass(slots=True)
class _Change:
    """What a step does to a story."""

    is_entered: bool = False
    is_urgent: bool = False
    last_seen: float = 0.0


def version_at(step: int) -> int:
    return step << 32


class Plan:
    def __init__(self, db: Db, decisions: Decisions, step: int) -> None:
        self._db = db
        self._decisions = decisions
        self._step = step
        self._version = version_at(step)
        self._not_reached = {"step": {"$lt": step}}
        self._changes: defaultdict[StoryId, _Change] = defaultdict(_Change)
        self._written: defaultdict[StoryId | None, list[ItemId]] = defaultdict(list)
        self._heirs: dict[StoryId, StoryId] = {}
        for ended, survivor in decisions.merges:
            taken = [story for story, heir in self._heirs.items() if heir == ended]
            self._heirs |= dict.fromkeys([ended, *taken], survivor)

    def writes(self) -> list[Write]:
        """A story ends before its items leave, and changes after they have come."""
        items = [*self._items(), *self._merged_items()]
        return [*self._endings(), *items, *self._stories(), *self._relations(), *self._correction()]

    def _items(self) -> Iterator[Write]:
        """One write for each item, since the first would stamp it and so shut out a second."""
        decisions = self._decisions
        ids = [*decisions.woken, *(update.item for update in decisions.updates), *decisions.cues]
        known = ("kind", "story", "stage", "backlog", "imported", "first_seen")
        items = {each["_id"]: each for each in find_each(self._db, "items", ids, known)}
        for item, document in items.items():
            self._written[document["story"]].append(item)
        fields: dict[ItemId, Document] = {item: {"step": self._step} for item in items}
        stages: dict[ItemId, Stage | None] = {}
        made_from = {update.item: update.made_from for update in decisions.updates}
        for update in decisions.updates:
            if update.item in items:
                fields[update.item] |= self._updated(items[update.item], update)
                stages[update.item] = update.next_stage
        for post in items.keys() & decisions.woken:
            if stages.get(post, items[post].get("stage")) != FIRST_STAGE:
                stages[post] = "stories"
        for item, document in items.items():
            if heir := self._heirs.get(document["story"]):
                self._hand_over(fields[item], heir)
            change = {"$set": fields[item]}
            if item in stages:
                backlog = bool(document.get("backlog", document.get("imported")))
                change = to_stage(stages[item], fields[item], backlog=backlog)
            if cues := decisions.cues.get(item):
                change["$addToSet"] = {"cues": {"$each": list(cues)}}
            where = {"_id": item, **self._not_reached} | worded_as(made_from.get(item))
            yield Write("items", "update", where, change)

    def _updated(self, item: Document, update: Update) -> Document:
        fields, old = results_of(update), item["story"]
        touched = [self._changes[old]] if old and update.changes else []
        placement = update.changes.get("placement")
        if "placement" in update.changes:
            fields["story"] = item["story"] = placement.story if placement else None
        if placement and placement.story != old:
            fields["joined"] = self._version
            entered = self._changes[placement.story]
            entered.is_entered = True
            entered.last_seen = max(entered.last_seen, item.get("first_seen", 0))
            for change in (entered, *touched):
                change.is_urgent |= item.get("kind") == "article" and not item.get("backlog")
        return fields

    def _hand_over(self, fields: Document, heir: StoryId) -> Document:
        fields |= {"story": heir, "joined": self._version}
        if "placement" in fields:
            fields["placement"]["story"] = heir
        else:
            fields["placement.story"] = heir
        return fields

    def _merged_items(self) -> Iterator[Write]:
        for ended, heir in self._heirs.items():
            # Were it to reach these first, it would shut out their own writes.
            others = self._written[ended]
            where = {"story": ended, "_id": {"$nin": others}, **self._not_reached}
            fields = self._hand_over({"step": self._step}, heir)
            yield Write("items", "update all", where, {"$set": fields})

    def _endings(self) -> Iterator[Write]:
        for ended, survivor in dict(self._decisions.merges).items():
            fields = {"merged_into": survivor, "aggregated": self._version}
            fields |= {"version": self._version, "urgent": False, "last_seen": 0}
            gone = unset(*LISTING_FIELDS, "tally", "serial", "unnumbered", "waiting", "error")
            yield Write("stories", "upsert", self._story(ended), {"$set": fields, "$unset": gone})

    def _stories(self) -> Iterator[Write]:
        before = find_each(self._db, "stories", self._heirs, ["urgent", "last_seen"])
        endings = [
            (each["_id"], _Change(False, each["urgent"], each["last_seen"])) for each in before
        ]
        endings += [(ended, self._changes.pop(ended, _Change())) for ended in self._heirs]
        for ended, ending in endings:
            heir = self._changes[self._heirs[ended]]
            heir.is_urgent |= ending.is_urgent
            heir.last_seen = max(heir.last_seen, ending.last_seen)
        for story, change in self._changes.items():
            update = {
                "$set": {"version": self._version, "waiting": True, "merged_into": None},
                "$max": {
                    "urgent": change.is_urgent,
                    "last_seen": change.last_seen,
                    "aggregated": 0,
                },
                "$unset": unset("error"),
            }
            where = self._story(story)
            yield Write("stories", "upsert" if change.is_entered else "update", where, update)

    def _relations(self) -> Iterator[Write]:
        """An edge that ends keeps its document and its stamp, so that no late write revives it."""
        edges: dict[tuple[StoryId, StoryId], float | None] = {}
        fields, living = ("story", "other", "likeness"), {"likeness": {"$ne": None}}
        for edge in find_each(self._db, "relations", self._heirs, fields, living, by="story"):
            ends = edge["story"], edge["other"]
            story, other = (self._heirs.get(end) or end for end in ends)
            edges[ends] = edges[ends[::-1]] = None
            if story != other:
                edges[story, other] = edges[other, story] = edge["likeness"]
        for new in self._decisions.relations:
            edges[new.story, new.other] = edges[new.other, new.story] = new.likeness
        for (story, other), likeness in edges.items():
            edge = {"story": story, "other": other, "likeness": likeness, "step": self._step}
            where = {"_id": pair(story, other), **self._not_reached}
            yield Write("relations", "upsert", where, {"$set": edge})

    def _correction(self) -> Iterator[Write]:
        if correction := self._decisions.correction:
            where = {"_id": correction.number, **self._not_reached}
            fields = correction_fields(correction) | {"step": self._step}
            yield Write("corrections", "upsert", where, {"$set": fields})

    def _story(self, story: StoryId) -> Document:
        return {"_id": story, "version": {"$lt": self._version}}
