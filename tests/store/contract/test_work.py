from dataclasses import replace

import pytest

from newsloom.records import Sentiment
from newsloom.store import Counts, Failure, QueueDepth, Update
from tests.desk import SEEN, START, article, post
from tests.store.steps import aggregate, changes_of, decide, ids, place


def test_items_wait_in_order_of_time_with_a_backlog_last_at_every_stage(store):
    archived, late, early = article("a", hours=-900), article("b", hours=2), article("c", hours=1)
    store.add([archived], backlog=True)
    store.add([late, early, post("p")])
    expected = ids(early, late, archived)
    assert store.waiting("article", "sketch", 10) == expected
    store.advance("sketch", [Update(item, {}, "stories") for item in expected])
    assert store.waiting("article", "sketch", 10) == []
    assert store.waiting("article", "stories", 10) == expected
    assert store.waiting("article", "stories", 1) == [early.id]


def test_advancing_sets_only_the_given_fields_and_keeps_attachments(store):
    comment = post("a", author="ida", share="echo")
    store.add([comment])
    tone = Sentiment("positive", {"positive": 0.75, "negative": 0.25})
    changes = {"sentiment": tone, "share": None}
    store.advance("sketch", [Update(comment.id, changes, None, {"sketch": b"\0\xff"})])
    assert store.posts([comment.id]) == [replace(comment, **changes)]
    assert store.attachments("sketch", [comment.id, "unknown"]) == {comment.id: b"\0\xff"}
    assert store.attachments("tags", [comment.id]) == {}
    assert store.pending() == 0


def test_result_that_comes_twice_is_applied_once(store):
    report = article("a")
    store.add([report])
    store.advance("sketch", [Update(report.id, {"lang": "de"}, "stories")])
    store.advance("sketch", [Update(report.id, {"lang": "fr"}, None), Update("unknown", {}, None)])
    assert store.articles([report.id])[0].lang == "de"
    assert store.waiting("article", "stories", 10) == [report.id]


def test_advancing_a_post_marks_its_story_as_changed(store):
    comment = post("b")
    place(store, "s", article("a"), comment)
    decide(store, woken=[comment.id])
    aggregate(store, "s")
    assert changes_of(store, "s") is None
    store.advance("stories", [Update(comment.id, {"share": "echo"}, None)])
    assert changes_of(store, "s").new_articles == []


def test_failed_item_is_set_aside_at_its_stage_until_retried(store):
    bad, good = article("a"), article("b")
    store.add([bad, good])
    store.advance("sketch", [Update(item, {}, "stories") for item in ids(bad, good)])
    store.fail(bad.id, "Too odd.")
    assert store.waiting("article", "stories", 10) == [good.id]
    assert store.failures(10) == [Failure(bad.id, "article", "stories", "Too odd.")]
    assert (store.counts().pending, store.counts().failed) == (1, 1)
    assert store.retry_failures() == 1
    assert store.waiting("article", "stories", 10) == ids(bad, good)
    assert store.failures(10) == []


def test_story_is_pending_until_aggregated_and_counted_from_then_on(store):
    place(store, "s", article("a"), article("b"))
    store.add([post("p")])
    assert store.counts() == Counts(articles=2, posts=1, stories=0, pending=2, failed=0)
    aggregate(store, "s")
    assert store.counts() == Counts(articles=2, posts=1, stories=1, pending=1, failed=0)
    assert store.pending() == 1


def test_counts_follow_repeats_merges_and_their_undoing(store):
    report = article("a")
    for story, item in (("s", report), ("t", article("b")), ("t", article("c"))):
        place(store, story, item)
        aggregate(store, story)
    decide(store, merges=[("s", "t"), ("never saved", "t")])
    assert store.counts().stories == 1
    place(store, "s", report)
    aggregate(store, "s")
    assert (store.counts().articles, store.counts().stories) == (3, 2)


@pytest.mark.parametrize(
    "revive",
    [
        lambda store: store.retry_failures(),
        lambda store: place(store, "s", post("p")),
        lambda store: decide(store, merges=[("s", "t")]),
    ],
    ids=["retry", "change", "merge"],
)
def test_failed_story_is_set_aside_until_it_is_retried_or_changes(store, revive):
    place(store, "t", article("b"))
    aggregate(store, "t")
    place(store, "s", article("a"))
    store.fail_story(changes_of(store, "s"), "Too odd.")
    assert store.changed_stories(10) == []
    assert store.failures(10) == [Failure("s", "story", "aggregate", "Too odd.")]
    assert (store.counts().pending, store.counts().failed) == (0, 1)
    revive(store)
    assert (store.counts().pending, store.counts().failed) == (1, 0)


def test_story_that_changed_before_its_failure_was_noted_is_not_set_aside(store):
    place(store, "s", article("a"))
    stale = changes_of(store, "s")
    place(store, "s", article("b"))
    store.fail_story(stale, "Too odd.")
    assert store.failures(10) == []


def test_story_with_an_article_from_outside_the_backlog_is_urgent_until_saved(store):
    archived = [article(name) for name in "abc"]
    store.add(archived, backlog=True)
    place(store, "old", archived[0])
    place(store, "taker", archived[1])
    place(store, "fresh", article("d"))
    decide(store, merges=[("fresh", "taker")])
    assert [each.story for each in store.changed_stories(10)] == ["taker", "old"]
    assert [each.story for each in store.changed_stories(10, only_urgent=True)] == ["taker"]
    aggregate(store, "taker")
    place(store, "taker", archived[2], post("p"))
    assert store.changed_stories(10, only_urgent=True) == []


def test_each_queue_has_its_depth_and_its_oldest_item(store):
    bad, early, late = article("a", first_seen=START), post("b", first_seen=START), post("c")
    store.add([bad, early, late, onward := article("d")])
    store.fail(bad.id, "Too odd.")
    store.advance("sketch", [Update(onward.id, {}, "phrases")])
    assert store.queue_depths() == [
        QueueDepth("article", "phrases", 1, SEEN),
        QueueDepth("post", "sketch", 2, START),
    ]
