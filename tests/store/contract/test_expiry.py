import pytest

from newsloom.pipeline.lease import seized
from newsloom.records import Relation
from newsloom.store import Counts, Decisions, LeaseLostError
from tests.desk import SEEN, START, article, post
from tests.store.steps import aggregate, decide, ids, save


def test_old_story_goes_whole_and_one_with_a_recent_item_stays_whole(store):
    first, second = article("Bridge", first_seen=START), article("b", first_seen=START)
    comment, stray = post("p", first_seen=START), post("q", first_seen=START)
    save(store, "old", first, comment)
    save(store, "merged", second)
    save(store, "kept", article("c", first_seen=START))
    save(store, "recent", article("d", first_seen=START), post("r"))
    store.add([stray, post("s")])
    merges = [("merged", "old"), ("recent", "kept")]
    decide(store, merges=merges, relations=[Relation("old", "kept", 0.5)])
    aggregate(store, "kept")
    expired = store.expire(SEEN, 10)
    assert sorted(expired.stories) == ["merged", "old"]
    assert sorted(expired.items) == sorted(ids(first, second, comment, stray))
    assert store.counts() == Counts(articles=2, posts=2, stories=1, pending=1, failed=0)
    assert store.relations("kept", 9) == store.search("article", "bridge", 9) == []
    assert (store.resolve("merged"), store.publishers()) == (None, {"Harbour Post": 1})
    assert not store.expire(SEEN, 10)


def test_archive_is_as_young_as_its_import(store):
    save(store, "s", article("a", hours=-90_000, imported=True))
    assert not store.expire(SEEN, 10)


def test_feed_cannot_bring_an_expired_article_back_but_an_import_can(store):
    collected = article("a", first_seen=START)
    imported = article("b", first_seen=START, imported=True)
    save(store, "s", collected, imported)
    store.expire(SEEN, 10)
    assert store.known(ids(collected, imported)) == {collected.id}
    assert store.add([collected]) == 0
    assert store.add([imported, article("a", imported=True)]) == 2


def test_limit_is_kept_and_the_writer_cannot_go_on_from_what_it_remembers(store):
    for story in "ab":
        save(store, story, article(story, first_seen=START))
    token = store.lease("stories").token
    assert len(store.expire(SEEN, 1).stories) == 1
    with pytest.raises(LeaseLostError):
        store.decide(token, Decisions())
    assert store.lease("stories").expires < START


def test_holder_of_upkeep_that_was_replaced_removes_nothing(store):
    save(store, "s", article("a", first_seen=START))
    with seized(store, "upkeep") as paused, seized(store, "upkeep"), pytest.raises(LeaseLostError):
        paused.expire(SEEN, 10)
    assert store.story("s")


def test_documents_on_the_named_shelves_go_in_the_same_write(store):
    save(store, "old", report := article("a", first_seen=START))
    for shelf in ("notes", "other"):
        store.put_documents(shelf, dict.fromkeys(["old", report.id, "kept"], "1"))
    store.expire(SEEN, 10, ["notes"])
    assert list(store.last_documents("notes", None)) == ["kept"]
    assert len(store.last_documents("other", None)) == 3
