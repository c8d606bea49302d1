from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from newsloom.records import Moment, Source
from tests.desk import START, article, post
from tests.store.steps import decide, ids, place


def test_items_come_back_as_they_went_in_also_to_another_process(store, open_store):
    report = article(
        'Мост "открыт" 🌉',
        "Two\nlines, a \0 and $.text",
        url="https://a.example/1",
        publisher="Вести",
        teaser=True,
        external_id="007",
        source="a.csv",
        published=Moment(datetime(1921, 3, 1, tzinfo=UTC), "month"),
        first_seen=START.replace(microsecond=123456),
    )
    comment = post(
        "", hours=None, author="ida", links=("https://a.example/1",), attributes={"a.$b": "30"}
    )
    assert store.add([report, comment]) == 2
    other = open_store()
    assert other.articles([report.id]) == [report]
    assert other.posts([comment.id]) == [comment]


def test_known_id_is_neither_counted_nor_changed_nor_queued_again(store):
    first = article("First words")
    place(store, "s", first)
    second = article("Other")
    assert store.add([replace(first, title="Later words"), second, second]) == 1
    assert store.articles([first.id])[0].title == "First words"
    assert store.waiting("article", "sketch", 10) == [second.id]


def test_lists_are_in_order_of_time_then_of_arrival(store):
    late, tied, tied_too = article("c", hours=5), article("b", hours=1), article("a", hours=1)
    undated = article("d", hours=None, first_seen=START)
    store.add([late, tied, tied_too, undated])
    expected = ids(undated, tied, tied_too, late)
    assert ids(*store.articles(sorted(expected))) == expected
    assert list(store.item_ids("article")) == expected


def test_unknown_ids_and_those_of_the_other_kind_are_left_out(store):
    report, comment = article("a"), post("b")
    store.add([report, comment])
    asked = [report.id, comment.id, "unknown"]
    assert store.known(asked) == {report.id, comment.id}
    assert (store.articles(asked), store.posts(asked)) == ([report], [comment])
    assert store.articles([]) == []


def test_any_number_of_ids_can_be_asked_for(store):
    report = article("a")
    store.add([report])
    assert store.known([*map(str, range(40_000)), report.id]) == {report.id}


def test_writing_while_reading_all_ids_neither_blocks_nor_shows(store):
    old = [article(str(number), hours=number) for number in range(3)]
    store.add(old)
    reading = store.item_ids("article")
    first = next(reading)
    store.add([article("new", hours=9)])
    assert [first, *reading] == ids(*old)


def test_processes_that_add_the_same_items_store_each_once(open_store):
    items = [article(str(number)) for number in range(60)]
    stores = [open_store() for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        added = threads.map(lambda store: sum(store.add([item]) for item in items), stores)
    assert sum(added) == stores[0].counts().articles == stores[0].pending() == 60


def test_latest_articles_are_the_placed_ones_of_the_language(store):
    old, new, newest = (article(str(hours), hours=hours) for hours in (1, 2, 3))
    place(store, "s", new, newest, old, post("p", hours=9))
    place(store, "t", article("de", hours=9, lang="de"))
    store.add([article("waiting", hours=9)])
    assert store.latest_articles("en", 2) == ids(newest, new)


def test_post_is_known_by_its_external_id_and_its_canonical_url(store):
    comment = post("a", external_id="77", url="https://www.social.example/ida/77?utm_source=x")
    store.add([comment, article("b", external_id="77")])
    for handles in (["77"], ["social.example/ida/77"], ["77", "social.example/ida/77"]):
        assert store.posts_known_as(handles) == [comment]
    assert store.posts_known_as(["7"]) == []


def test_post_is_cued_by_enough_distinct_cues(store):
    both, one = post("a"), post("b")
    store.add([both, one])
    lowest, highest = -(2**63), 2**63 - 1
    decide(store, cues={both.id: [lowest, highest], one.id: [highest, highest]})
    assert store.posts_cued([lowest, highest, highest], 2) == [both.id]
    assert set(store.posts_cued([highest], 1)) == {both.id, one.id}
    assert store.posts_cued([highest - 1], 1) == []


def test_search_needs_every_word_and_gives_the_latest_arrival_first(store):
    first, second = article("Bridge opens", "in Skarvik", hours=5), article("SKARVIK bridge")
    comment = post("bridge in Skarvik")
    store.add([first, second, article("Bridge elsewhere"), comment])
    assert store.search("article", "skarvik bridge", 10) == ids(second, first)
    assert store.search("article", "skarvik bridge", 1, 1) == ids(first)
    assert store.search("post", "bridge", 10) == ids(comment)


@pytest.mark.parametrize("words", ['"', "bri*", "bridge OR ferry", "title:bridge", "\0"])
def test_no_character_is_special_to_search(store, words):
    store.add([article("Bridge opens")])
    assert store.search("article", words, 10) == []


def test_update_neither_undoes_another_nor_brings_a_removed_source_back(store):
    kept, removed = Source(url="https://a.example/feed"), Source(url="https://b.example/feed")
    store.save_source(kept)
    assert store.update_source(kept, replace(kept, polls=1))
    assert not store.update_source(kept, replace(kept, polls=2))
    assert not store.update_source(removed, replace(removed, polls=1))
    assert store.sources() == [replace(kept, polls=1)]


def test_sources_keep_their_order_when_saved_again(store):
    first, second = Source(url="https://b.example/feed"), Source(url="https://a.example/feed")
    polled = replace(first, etag='"1"', last_polled=START, polls=1)
    for source in (first, second, polled):
        store.save_source(source)
    assert store.sources() == [polled, second]
    assert store.remove_source(first.url)
    assert not store.remove_source(first.url)
    assert store.sources() == [second]
