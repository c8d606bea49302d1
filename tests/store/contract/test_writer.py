from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from newsloom.records import Correction, Placement
from newsloom.store import Decisions, Lease, LeaseLostError, Update
from tests.desk import SEEN, START, article, at, post
from tests.store.steps import decide, place


def test_lease_is_swapped_only_for_the_expected_one(store):
    first, second = Lease("a", 1, START.replace(microsecond=123456)), Lease("b", 2, SEEN)
    assert store.lease("stories") is None
    assert not store.swap_lease("stories", first, second)
    assert store.swap_lease("stories", None, first)
    assert not store.swap_lease("stories", None, second)
    assert not store.swap_lease("stories", replace(first, expires=SEEN), second)
    assert store.swap_lease("stories", first, second)
    assert store.lease("stories") == second


def test_one_of_several_processes_gets_a_free_lease(open_store):
    stores = [open_store() for _ in range(6)]
    with ThreadPoolExecutor(6) as threads:
        won = threads.map(
            lambda store: store.swap_lease("stories", None, Lease(repr(store), 1, SEEN)), stores
        )
    assert sum(won) == 1


@pytest.mark.parametrize("lease", [None, Lease("successor", 2, SEEN)])
def test_nothing_is_written_with_a_token_that_the_lease_does_not_have(store, lease):
    report = article("a")
    store.add([report])
    if lease:
        store.swap_lease("stories", None, lease)
    updates = [Update(report.id, {"placement": Placement("s", "found")}, None)]
    with pytest.raises(LeaseLostError):
        store.decide(1, Decisions(updates=updates))
    assert store.articles([report.id]) == [report]
    assert store.resolve("s") is None


def test_placement_is_kept_with_its_evidence(store):
    report = article("a")
    store.add([report])
    placement = Placement("s", "join", 0.9, "other", {"words": 0.5})
    decide(store, updates=[Update(report.id, {"placement": placement}, None)])
    assert store.articles([report.id])[0].placement == placement
    assert store.resolve("s") == "s"


def test_woken_post_waits_for_the_stories_stage_again(store):
    comment = post("a")
    place(store, "s", article("b"), comment)
    decide(store, woken=[comment.id, comment.id])
    assert store.waiting("post", "stories", 10) == [comment.id]


def test_active_stories_have_an_article_of_the_language_in_the_span(store):
    place(store, "before", article("a", hours=0), post("p", hours=1))
    place(store, "at start", article("b", hours=1), article("c", hours=1))
    place(store, "at end", article("d", hours=2))
    place(store, "german", article("e", hours=1, lang="de"))
    assert store.stories_active("en", at(1).at, at(2).at) == ["at start"]
    assert store.stories_active("en", at(1).at) == ["at start", "at end"]


def test_corrections_are_numbered_and_only_an_applied_one_can_be_undone(store):
    first = store.add_correction(Correction(action="split", items=("a",), made=START))
    second = store.add_correction(Correction(action="detach", items=("p",), made=START))
    assert (first.number, second.number) == (1, 2)
    applied = replace(first, state="applied", before={"a": Placement("s", "found")})
    decide(store, correction=applied)
    assert store.corrections() == [applied, second]
    assert store.corrections(["waiting"]) == store.latest_corrections(1) == [second]
    assert store.latest_corrections(5, 1) == [applied]
    assert [store.request_undo(each, "ida") for each in (2, 3, 1, 1)] == [False, False, True, False]
    assert store.corrections(["undoing"]) == [replace(applied, state="undoing", undo_by="ida")]


def test_each_duty_has_a_lease_of_its_own(store):
    assert store.swap_lease("collect", None, Lease("a", 1, SEEN))
    assert store.lease("stories") is None
    with pytest.raises(LeaseLostError):
        store.decide(1, Decisions())


def test_item_placed_into_a_story_that_the_same_step_ends_goes_to_the_last_survivor(store):
    old, new, comment = article("a"), article("b"), post("p")
    place(store, "a", old, comment)
    place(store, "c", article("c"))
    store.add([new])
    updates = [Update(new.id, {"placement": Placement("b", "found")}, None)]
    decide(store, updates=updates, merges=[("a", "b"), ("b", "c")], woken=[comment.id])
    assert {item.story for item in store.articles([old.id, new.id])} == {"c"}
    assert store.members("c", "post") == store.waiting("post", "stories", 9) == [comment.id]
    assert [store.resolve(story) for story in "ab"] == ["c", "c"]
    assert [(each.story, each.articles) for each in store.changed_stories(9)] == [("c", 3)]
