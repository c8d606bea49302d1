"""Dropping the newsroom's notes on stories that have expired. Past alerts stay."""

from collections.abc import Collection

from newsloom.newsroom.alerter import TOLD_SHELF
from newsloom.newsroom.lineage import ABSORBED_SHELF, ANCHORS_SHELF
from newsloom.newsroom.marks import MARKS_SHELF
from newsloom.records import ItemId, StoryId
from newsloom.store import Store


def forget(store: Store, stories: Collection[StoryId], items: Collection[ItemId]) -> None:
    for shelf in (MARKS_SHELF, TOLD_SHELF, ABSORBED_SHELF):
        store.put_documents(shelf, dict.fromkeys(stories))
    store.put_documents(ANCHORS_SHELF, dict.fromkeys(store.documents(ANCHORS_SHELF, items)))
