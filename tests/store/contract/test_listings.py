import pytest

from newsloom.records import Reaction
from newsloom.store import StoryFilter
from tests.desk import post
from tests.store.steps import decide, ids, naming, save


@pytest.fixture
def listed(store):
    save(store, "a", heat=3, publishers=("Ours", "Rival"), entities=naming("Skarvik"))
    save(store, "b", heat=2, publishers=("Rival", "$Third"), reaction=Reaction(50, 0, 50))
    save(store, "c", heat=1, publishers=("Rival",), lang="de", reaction=Reaction(80, 0, 20))
    return store


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (StoryFilter(covered_by=["ours", "$third"]), "ab"),
        (StoryFilter(missed_by=["OURS"]), "bc"),
        (StoryFilter(missed_by=["Ours"], least_publishers=2), "b"),
        (StoryFilter(covered_by=["Rival"], missed_by=["Ours", "$Third"]), "c"),
        (StoryFilter(entity="skarvik"), "a"),
        (StoryFilter(entity="Rival"), ""),
        (StoryFilter(lang="de"), "c"),
    ],
)
def test_stories_are_filtered(listed, where, expected):
    assert ids(*listed.stories("heat", 9, where=where)) == list(expected)


def test_most_divided_come_first_and_the_undivided_not_at_all(listed):
    assert ids(*listed.stories("divided", 9)) == ["b", "c"]


def test_biggest_have_the_most_publishers_and_then_the_most_articles(listed):
    save(listed, "d", heat=0, publishers=("One", "Two", "Three"))
    save(listed, "c2", heat=0, publishers=("One", "Two", "Four"), articles=7)
    assert ids(*listed.stories("biggest", 2)) == ["c2", "d"]


def test_span_holds_the_stories_that_started_at_its_start_but_not_at_its_end(listed):
    start = listed.story("a").started
    assert len(listed.stories("heat", 9, where=StoryFilter(since=start))) == 3
    assert listed.stories("heat", 9, where=StoryFilter(until=start)) == []


def test_publishers_and_filters_follow_new_records_and_merges(listed):
    assert list(listed.publishers().items()) == [("Rival", 3), ("$Third", 1), ("Ours", 1)]
    save(listed, "a", post("p"), publishers=("Rival",))
    assert listed.stories("heat", 9, where=StoryFilter(entity="Skarvik")) == []
    assert listed.publishers() == {"Rival": 3, "$Third": 1}
    decide(listed, merges=[("b", "c")])
    assert listed.publishers() == {"Rival": 2}


def test_each_saving_takes_the_next_serial_number_and_none_is_used_twice(listed):
    save(listed, "a", post("p"))
    assert [(n, story.id) for n, story in listed.saved_stories(2, 9)] == [(3, "c"), (4, "a")]
    assert [story.id for _, story in listed.saved_stories(0, 1)] == ["b"]
    decide(listed, merges=[("a", "b")])
    assert (listed.last_serial(), listed.saved_stories(3, 9)) == (4, [])
