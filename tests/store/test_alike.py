"""Random series of writes must leave both stores with the same desk."""

import random
from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import pytest

from newsloom.records import Placement, Relation
from newsloom.store import Update
from tests.desk import START, article, post
from tests.store.steps import decide, ids, summary

STORIES = "abcde"


def write(store, choose):
    seen = START + timedelta(days=choose.randrange(9))
    make = choose.choice([article, post])
    store.add([make(str(choose.random()), first_seen=seen)], backlog=choose.random() < 0.5)
    posts = list(store.item_ids("post"))
    everything = [*store.item_ids("article"), *posts]
    some = choose.sample(everything, min(len(everything), 3))
    living = [story for story in STORIES if store.resolve(story) == story]
    match choose.randrange(12):
        case 0:
            store.advance("sketch", [Update(item, {"lang": "de"}, "stories") for item in some])
        case 1:
            store.edit({item: {"text": str(choose.random())} for item in some})
        case 2:
            store.delete_posts(some)
        case 3:
            store.fail(some[0], "Too odd.")
        case 4:
            store.expire(seen, 100)
        case 5 | 6:
            changed = sorted(store.changed_stories(9), key=lambda changes: changes.story)
            store.save_stories([(each, summary(each.story), b"tally") for each in changed])
        case _:
            chain = choose.sample(living, min(len(living), choose.choice([0, 0, 2, 3])))
            placed = {item: Placement(choose.choice(STORIES), "join") for item in some}
            decide(
                store,
                updates=[
                    Update(item, {"placement": to}, "sentiment" if item in posts else None)
                    for item, to in placed.items()
                ],
                merges=list(pairwise(chain)),
                relations=[Relation(*living[:2], 0.5)] if living[1:] and not chain else [],
                woken=posts[:1],
                cues={item: [choose.randrange(3)] for item in posts[-1:]},
            )


def state(store):
    changed = {
        each.story: (each.tally, each.articles, sorted(each.new_articles))
        for each in store.changed_stories(9)
    }
    return changed, list(store.dump()), store.counts(), ids(*store.stories("heat", 9))


@pytest.mark.parametrize("seed", range(3))
def test_both_stores_end_alike(store, mongo_url, seed):
    from newsloom.store.mongo import MongoStore

    with closing(MongoStore(mongo_url)) as other:
        for step in range(50):
            for each in (store, other):
                write(each, random.Random(f"{seed} {step}"))
            assert state(other) == state(store), step
