from concurrent.futures import ThreadPoolExecutor

import pytest

from newsloom.newsroom import Alerter, ClaimedError, Marks, MarksError
from newsloom.settings import AlertSettings


@pytest.fixture
def marks(store):
    return Marks(store)


@pytest.fixture
def shown(store, marks, news):
    def shown(id, editor="ida"):
        Alerter(store, AlertSettings(), "http://localhost").step(news.now)
        return marks.of([store.story(id)], editor)[id]

    return shown


def test_one_of_many_editors_gets_the_claim(news, marks, shown):
    news.report("ferry")

    def try_claim(editor):
        try:
            marks.claim("ferry", editor, news.now)
        except ClaimedError as error:
            return error.by
        return editor

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(try_claim, "abcdef")) == {shown("ferry").claim.editor}


def test_only_the_holder_releases_unless_forced(news, marks, shown):
    news.report("ferry")
    marks.claim("ferry", "ida", news.now)
    with pytest.raises(ClaimedError, match="ida"):
        marks.release("ferry", "bo")
    marks.release("ferry", "ida")
    marks.claim("ferry", "bo", news.now)
    assert [story.id for story in marks.claimed()] == ["ferry"]
    marks.release("ferry", "ida", force=True)
    assert shown("ferry").claim is None


def test_watching_and_dismissing_are_each_editors_own(news, marks, shown):
    ferry = news.report("ferry")
    marks.watch("ferry", "ida", news.now)
    marks.dismiss("ferry", "bo", news.now)
    assert (shown("ferry").watched, shown("ferry").dismissed) == (True, False)
    assert ([*marks.watched("bo")], [*marks.dismissed("bo")]) == ([], [ferry])
    marks.restore("ferry", "bo")
    assert not shown("ferry", "bo").dismissed


def test_dismissed_story_returns_when_it_escalates(news, marks, shown):
    news.report("ferry", 4)
    marks.dismiss("ferry", "ida", news.now)
    news.report("ferry", 3)
    assert shown("ferry").dismissed
    news.report("ferry")
    assert (shown("ferry").dismissed, shown("ferry").returned) == (False, True)
    assert [*marks.dismissed("ida")] == []
    marks.dismiss("ferry", "ida", news.now)
    assert shown("ferry").dismissed


def test_marks_follow_a_chain_of_merges(news, marks, shown):
    for story in "abc":
        news.report(story)
    marks.watch("a", "ida", news.now)
    marks.claim("a", "ida", news.now)
    news.merge("a", "b")
    merged = news.merge("b", "c")
    with pytest.raises(ClaimedError):
        marks.claim("c", "bo", news.now)
    assert (shown("c").watched, [*marks.watched("ida")]) == (True, [merged])
    marks.unwatch("c", "ida")
    assert not shown("c").watched


def test_undoing_a_merge_gives_each_story_its_own_claim_back(store, news, marks, shown):
    for story, editor in ("a", "ida"), ("b", "bo"):
        news.report(story)
        marks.claim(story, editor, news.now)
    articles = store.members("a", "article")
    news.merge("a", "b")
    assert shown("b").claim.editor == "ida"
    news.move(articles, "a")
    assert [shown(story).claim.editor for story in "ab"] == ["ida", "bo"]


def test_moved_article_takes_no_mark_along(store, news, marks, shown):
    news.report("a", 2)
    news.report("b")
    marks.watch("a", "ida", news.now)
    news.move(store.members("a", "article", 1), "b")
    assert [shown(story).watched for story in "ab"] == [True, False]


def test_unknown_story_cannot_be_marked(news, marks):
    with pytest.raises(MarksError, match="no such story"):
        marks.watch("nothing", "ida", news.now)


def test_marked_stories_come_latest_first_and_are_read_only_when_reached(
    store, news, marks, monkeypatch
):
    for story in "bca":
        news.report(story)
        marks.watch(story, "ida", news.now)
    read, story = [], store.story
    monkeypatch.setattr(store, "story", lambda id: read.append(id) or story(id))
    watched = marks.watched("ida")
    assert [next(watched).id, next(watched).id] == read == ["a", "c"]


def test_marks_that_were_stored_without_their_lists_are_listed(store, news, marks):
    ferry = news.report("ferry")
    note = '{"claim": {"editor": "ida", "at": "2024-05-06T09:00:00Z"}}'
    store.put_documents("marks", {"ferry": note})
    assert [*marks.claimed()] == [ferry]
    marks.release("ferry", "ida")
    assert [*marks.claimed()] == []


def test_list_is_read_past_the_marks_that_were_taken_back(store, news, marks, monkeypatch):
    monkeypatch.setattr("newsloom.newsroom.marks._LISTED_AT_ONCE", 2)
    for story in "abcdea":
        news.report(story)
        marks.dismiss(story, "ida", news.now)
    for story in "ec":
        marks.restore(story, "ida")
    assert [story.id for story in marks.dismissed("ida")] == ["a", "d", "b"]
    assert len(store.last_documents("stories dismissed by ida", None)) == 3
