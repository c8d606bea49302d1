import pytest

from newsloom.errors import NewsloomError
from newsloom.export import Selection, selection, table_of
from tests.desk import article, at, post
from tests.store.steps import aggregate, place


@pytest.fixture
def selected(store):
    place(store, "ferry", article("Ferry sails", hours=48), article("Ferry late", hours=0))
    place(store, "ferry", post("So late", hours=1))
    place(store, "train", article("Train late", hours=24), post("Not again", hours=25))
    aggregate(store, "ferry")
    aggregate(store, "train", started=at(24).at)

    def selected(what, **fields):
        column = {"articles": "title", "posts": "text", "stories": "id"}[what]
        return [row[column] for row in table_of(what, store, Selection(**fields))[1]]

    return selected


def test_rows_are_in_order_of_time_across_batches(selected, monkeypatch):
    monkeypatch.setattr(selection, "_ITEMS_AT_ONCE", 2)
    assert selected("articles") == ["Ferry late", "Train late", "Ferry sails"]


def test_period_has_its_start_and_not_its_end(selected):
    assert selected("articles", since=at(24).at, until=at(48).at) == ["Train late"]
    assert selected("posts", until=at(24).at) == ["So late"]


def test_words_story_and_period_narrow_together(selected):
    assert selected("articles", words="ferry") == ["Ferry late", "Ferry sails"]
    assert selected("articles", words="late", story="ferry") == ["Ferry late"]
    assert selected("articles", words="late", since=at(1).at) == ["Train late"]
    assert selected("posts", story="train") == ["Not again"]


def test_story_is_selected_by_its_start_and_by_the_words_of_any_article(selected):
    assert selected("stories", words="late") == ["ferry", "train"]
    assert selected("stories", since=at(20).at) == ["train"]
    assert selected("stories", story="train") == ["train"]


def test_unknown_story_is_an_error_before_any_row_is_asked_for(store):
    with pytest.raises(NewsloomError, match="no story 'typo'"):
        table_of("posts", store, Selection(story="typo"))
