import math

import pytest

from newsloom.pipeline.ordering import StoryBatches
from newsloom.pipeline.queues import first_batch
from newsloom.store import Update
from tests.desk import article, post
from tests.news import WIRE_TEXT


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr("newsloom.pipeline.ordering.BATCH_SIZE", 3)


def add(store, make, count, *, backlog):
    items = [make(f"Backlog: {backlog}", hours=hours) for hours in range(count)]
    store.add(items, backlog=backlog)
    return [item.id for item in items]


def bring(store, *ids):
    store.advance("sketch", [Update(id, {}, "stories") for id in ids])


def test_writer_gets_whole_batches_in_order_however_the_stages_overtake(any_store):
    store, batches = any_store, StoryBatches(any_store, patience=0)
    ids = add(store, article, 5, backlog=True)
    bring(store, ids[0], *ids[2:4])
    assert batches.next("article", True) == []
    bring(store, ids[1])
    assert batches.next("article", True) == ids[:3]
    store.advance("stories", [Update(id, {}, None) for id in ids[:3]])
    assert batches.next("article", True) == []
    store.fail(ids[4], "odd")
    assert batches.next("article", True) == ids[3:4]


def test_fresh_articles_wait_for_earlier_ones_and_only_a_while_for_later_ones(store):
    add(store, article, 2, backlog=True)
    ids = add(store, article, 3, backlog=False)
    bring(store, ids[0], ids[2])
    assert StoryBatches(store, math.inf).next("article", False) == []
    assert StoryBatches(store, 0).next("article", False) == ids[:1]
    bring(store, ids[1])
    assert StoryBatches(store, math.inf).next("article", False) == ids


def test_posts_wait_for_the_articles_of_their_own_lane(store):
    add(store, article, 1, backlog=True)
    imported, collected = add(store, post, 1, backlog=True), add(store, post, 1, backlog=False)
    bring(store, *imported, *collected)
    assert StoryBatches(store, 0).next("post", True) == []
    assert StoryBatches(store, math.inf).next("post", False) == collected
    add(store, article, 1, backlog=False)
    assert StoryBatches(store, math.inf).next("post", False) == []
    assert StoryBatches(store, 0).next("post", False) == collected


def test_full_articles_go_in_smaller_batches_than_headlines(store):
    def size(text):
        items = [article("Report", text, hours=hours) for hours in range(200)]
        store.add(items)
        return len(first_batch(store, "article", [item.id for item in items]))

    assert (size(WIRE_TEXT), size("")) == (48, 192)
