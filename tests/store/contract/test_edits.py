from dataclasses import replace

from newsloom.records import Placement, Sentiment
from newsloom.store import ItemFilter, Update
from tests.desk import article, post, stored
from tests.store.steps import aggregate, changes_of, decide, place, save, summary

TONE = Sentiment("positive", {"positive": 1.0})


def test_rewritten_article_keeps_its_place_and_loses_its_old_words_tags_and_tally(store):
    report = article("Bridge opens", "Today")
    store.add([report])
    store.advance("sketch", [Update(report.id, {}, None, {"tags": b"t", "sketch": b"s"})])
    save(store, "s", report)
    store.edit({report.id: {"title": "Tunnel opens"}, "unknown": {"title": "None"}})
    assert (stored(store, report).title, stored(store, report).story) == ("Tunnel opens", "s")
    assert store.search("article", "bridge", 9) == []
    assert store.search("article", "tunnel today", 9, where=ItemFilter(lang="en")) == [report.id]
    assert store.attachments("tags", [report.id]) == {}
    assert store.attachments("sketch", [report.id]) == {report.id: b"s"}
    assert changes_of(store, "s").tally is None
    assert store.pending() == 1


def test_tally_that_was_being_made_of_the_old_words_is_not_kept(store):
    report = article("Bridge opens")
    place(store, "s", report)
    read = changes_of(store, "s")
    store.edit({report.id: {"title": "Tunnel opens"}})
    store.save_stories([(read, summary("s"), b"stale")])
    assert changes_of(store, "s").tally is None
    aggregate(store, "s")
    assert store.hottest_tallies(1) == [("s", b"tally")]


def test_post_is_judged_again_for_new_words_but_not_for_new_counts(store):
    comment = post("Lovely")
    place(store, "s", comment, sentiment=TONE)
    save(store, "s")
    store.edit({comment.id: {"text": "Lovely", "counts": {"likes": 3}}})
    assert (stored(store, comment).counts, stored(store, comment).sentiment) == ({"likes": 3}, TONE)
    assert store.pending() == 0
    store.edit({comment.id: {"text": "Awful"}})
    assert (stored(store, comment).text, stored(store, comment).sentiment) == ("Awful", None)
    assert store.waiting("post", "sketch", 9) == store.search("post", "awful", 9) == [comment.id]
    assert changes_of(store, "s").tally == b"tally"


def test_nothing_is_left_of_a_deleted_post_for_the_next_one_to_inherit(store):
    report, comment = article("a"), post("Regret", external_id="7", lang="de")
    store.add([report, comment])
    store.advance("sketch", [Update(comment.id, {}, None, {"sketch": b"s"})])
    save(store, "s", report, comment)
    decide(store, cues={comment.id: [1]}, woken=[comment.id])
    assert store.delete_posts([comment.id, report.id, "unknown"]) == 1
    assert (store.known([comment.id]), store.counts().posts, store.pending()) == (set(), 0, 1)
    assert changes_of(store, "s").articles == 1
    store.add([later := replace(post("Other"), id="later")])
    assert store.search("post", "regret", 9) == store.posts_cued([1], 1) == []
    assert store.search("post", "", 9, where=ItemFilter(lang="de")) == []
    assert (store.posts_known_as(["7"]), store.attachments("sketch", [later.id])) == ([], {})


def test_decisions_about_a_post_that_was_deleted_meanwhile_are_passed_over(store):
    updates = [Update("gone", {"placement": Placement("s", "link")}, "sentiment")]
    decide(store, updates=updates, cues={"gone": [1]}, woken=["gone"])
    assert (store.pending(), store.resolve("s")) == (0, None)


def test_result_made_from_words_since_rewritten_is_dropped(store):
    report, comment = article("Bridge opens", "A teaser"), post("Lovely")
    store.add([report, comment])
    store.edit({report.id: {"text": "The whole text"}, comment.id: {"text": "Awful"}})
    store.advance("sketch", [Update(report.id, {}, None, {"tags": b"old"}, report)])
    decide(store, updates=[Update(comment.id, {"sentiment": TONE}, None, made_from=comment)])
    assert (store.attachments("tags", [report.id]), stored(store, comment).sentiment) == ({}, None)
    assert store.pending() == 2
    store.edit({comment.id: {"counts": {"likes": 1}}})
    current = [stored(store, report), replace(comment, text="Awful")]
    store.advance("sketch", [Update(item.id, {}, None, made_from=item) for item in current])
    assert store.pending() == 0


def test_rewritten_post_that_is_woken_is_still_read_again_first(store):
    place(store, "s", comment := post("Lovely"))
    store.edit({comment.id: {"text": "Awful"}})
    decide(store, woken=[comment.id])
    assert store.waiting("post", "sketch", 9) == [comment.id]
