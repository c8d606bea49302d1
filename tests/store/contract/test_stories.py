from dataclasses import replace

from newsloom.records import Moment, Relation
from tests.desk import START, article, at, post
from tests.store.steps import aggregate, changes_of, decide, ids, place, summary


def test_story_is_shown_once_it_has_been_aggregated(store):
    place(store, "s", article("a"))
    assert store.story("s") is None
    aggregate(store, "s")
    assert store.story("s") == summary("s")
    assert (store.resolve("unknown"), store.story("unknown")) == (None, None)


def test_stories_are_listed_by_heat_or_by_start(store):
    for story, heat, hours in (("a", 2.0, 0), ("b", 3.0, 1), ("c", -1.0, 2)):
        place(store, story, article(story))
        aggregate(store, story, heat=heat, started=at(hours).at)
    assert ids(*store.stories("heat", 10)) == ["b", "a", "c"]
    assert ids(*store.stories("newest", 2, 1)) == ["b", "a"]
    assert ids(*store.all_stories()) == ["a", "b", "c"]


def test_tallies_are_those_of_the_hottest_stories_that_have_not_been_merged(store):
    for story, heat in (("a", 2.0), ("b", 3.0), ("c", 1.0), ("d", 0.0)):
        place(store, story, article(story))
        aggregate(store, story, heat=heat)
    decide(store, merges=[("a", "d")])
    assert store.hottest_tallies(2) == [("b", b"tally"), ("c", b"tally")]


def test_members_are_paged_in_order_of_time(store):
    first, second, third = (article(str(hours), hours=hours) for hours in range(3))
    comment = post("p")
    place(store, "s", third, first, comment)
    place(store, "s", second, copy_of=first.id)
    assert store.members("s", "article") == ids(first, second, third)
    assert store.members("s", "article", 1, 1) == ids(second)
    assert store.members("s", "post") == ids(comment)
    assert store.copies("s") == {second.id: first.id}


def test_date_at_a_time_is_that_of_the_first_dated_article_to_arrive(store):
    undated = article("a", hours=None, first_seen=START)
    place(store, "s", undated, article("b", published=Moment(START, "minute")), article("c"))
    assert store.published_at("s", START) == Moment(START, "minute")
    assert store.published_at("s", at(1).at) is None


def test_changes_name_only_the_articles_that_came_since_the_last_tally(store):
    first, second = article("a"), article("b")
    place(store, "s", first)
    assert (changes_of(store, "s").tally, changes_of(store, "s").new_articles) == (None, ids(first))
    aggregate(store, "s")
    place(store, "s", second, post("p"))
    changes = changes_of(store, "s")
    assert (changes.tally, changes.articles, changes.new_articles) == (b"tally", 2, ids(second))


def test_story_that_an_article_leaves_has_changed(store):
    leaving = article("a")
    place(store, "s", leaving, article("b"))
    aggregate(store, "s")
    place(store, "t", leaving)
    assert (changes_of(store, "s").articles, changes_of(store, "s").new_articles) == (1, [])


def test_story_that_changes_while_it_is_aggregated_stays_changed(store):
    late = article("b")
    place(store, "s", article("a"))
    read = changes_of(store, "s")
    place(store, "s", late)
    store.save_stories([(read, summary("s"), b"tally")])
    assert changes_of(store, "s").new_articles == ids(late)


def test_older_result_does_not_replace_a_newer_one(store):
    place(store, "s", article("a"))
    stale = changes_of(store, "s")
    place(store, "s", article("b"))
    aggregate(store, "s")
    store.save_stories([(stale, replace(summary("s"), headline="Stale"), b"stale")])
    assert store.story("s") == summary("s")
    assert store.pending() == 0


def test_merged_story_hands_over_its_items_and_redirects_through_later_merges(store):
    report, comment = article("a"), post("p")
    place(store, "a", report, comment)
    for story in "bc":
        place(store, story, article(story))
    for story in "abc":
        aggregate(store, story)
    decide(store, merges=[("a", "b"), ("b", "c")])
    assert [changes.story for changes in store.changed_stories(10)] == ["c"]
    assert set(changes_of(store, "c").new_articles) == {report.id, article("b").id}
    assert store.posts([comment.id])[0].story == "c"
    assert store.members("a", "article") == []
    assert (store.resolve("a"), store.story("a").id) == ("c", "c")
    assert ids(*store.all_stories()) == ["c"]


def test_story_merged_while_it_is_aggregated_does_not_come_back(store):
    place(store, "a", article("a"))
    place(store, "b", article("b"))
    read = changes_of(store, "a")
    decide(store, merges=[("a", "b")])
    store.save_stories([(read, summary("a"), b"tally")])
    assert list(store.all_stories()) == []


def test_article_put_into_a_merged_story_ends_the_redirect(store):
    report = article("a")
    place(store, "a", report)
    place(store, "b", article("b"))
    aggregate(store, "a")
    decide(store, merges=[("a", "b")])
    place(store, "a", report)
    assert store.resolve("a") == "a"
    assert (changes_of(store, "a").tally, changes_of(store, "a").new_articles) == (
        None,
        [report.id],
    )


def test_relations_run_both_ways_and_follow_a_merge(store):
    for story in "abcd":
        place(store, story, article(story))
    edges = [Relation("a", "b", 0.9), Relation("a", "c", 0.3), Relation("d", "a", 0.5)]
    decide(store, relations=edges)
    assert store.relations("a", 2) == [Relation("a", "b", 0.9), Relation("a", "d", 0.5)]
    decide(store, merges=[("a", "b")])
    assert store.relations("b", 10) == [Relation("b", "d", 0.5), Relation("b", "c", 0.3)]
    assert store.relations("c", 10) == [Relation("c", "b", 0.3)]
    assert store.relations("a", 10) == []
