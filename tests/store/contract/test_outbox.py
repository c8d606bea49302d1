from newsloom.store import Pending, Update
from tests.desk import article, post
from tests.store.steps import decide, ids, place


def test_backlog_and_fresh_items_can_be_asked_for_apart(store):
    archived, fresh = article("a", hours=-900), article("b")
    store.add([archived], backlog=True)
    store.add([fresh])
    assert store.waiting("article", "sketch", 9, backlog=True) == [archived.id]
    assert store.waiting("article", "sketch", 9, backlog=False) == [fresh.id]


def test_imported_post_that_is_woken_waits_with_the_backlog(store):
    imported, collected = post("a", imported=True), post("b")
    place(store, "s", imported, collected)
    decide(store, woken=ids(imported, collected))
    assert store.waiting("post", "stories", 9, backlog=True) == [imported.id]
    assert store.waiting("post", "stories", 9, backlog=False) == [collected.id]


def test_pending_items_come_in_order_without_those_done_or_set_aside(store):
    late, early, done, bad = (article(str(hours), hours=hours) for hours in (2, 1, 3, 4))
    store.add([late, early, done, bad])
    store.advance("sketch", [Update(early.id, {}, "phrases"), Update(done.id, {}, None)])
    store.fail(bad.id, "odd")
    assert store.pending_among([*ids(late, early, done, bad), "unknown"]) == [
        Pending(early.id, "phrases", 0),
        Pending(late.id, "sketch", 0),
    ]


def test_attempts_are_counted_at_one_stage_until_the_item_moves_on_or_is_retried(store):
    items = moved, retried, kept = [article(str(hours), hours=hours) for hours in range(3)]
    store.add(items)
    store.count_attempts("sketch", ids(*items), 3)
    store.count_attempts("sketch", [kept.id], -1)
    store.count_attempts("phrases", [kept.id], 7)
    store.advance("sketch", [Update(moved.id, {}, "phrases")])
    store.fail(retried.id, "odd")
    store.retry_failures()
    assert [each.attempts for each in store.pending_among(ids(*items))] == [0, 0, 2]
    assert store.pending() == 3


def test_item_that_is_set_aside_is_not_waiting(store):
    store.add([report := article("a")])
    assert store.has_waiting_items()
    store.fail(report.id, "Too odd.")
    assert not store.has_waiting_items()
