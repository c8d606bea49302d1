from newsloom.newsroom import Arrivals, Novelty, Seen
from newsloom.newsroom.seen import STORIES_REMEMBERED


def look(seen, editor, stories, now):
    """As a page does it."""
    novelties = seen.novelties(editor, stories, now)
    seen.look(editor, stories, now)
    return novelties


def test_changes_keep_their_marks_through_a_reload_and_then_lose_them(store, news):
    seen = Seen(store)
    assert look(seen, "ida", [news.report("ferry")], news.now) == {}
    news.wait(hours=1)
    page = [news.report("ferry", 2), news.report("chess")]
    changes = {"ferry": Novelty(False, 2), "chess": Novelty(True, 1)}
    assert look(seen, "ida", page, news.now) == changes
    assert look(seen, "ida", page, news.wait(minutes=4)) == changes
    assert look(seen, "bo", page, news.now) == {}
    assert look(seen, "ida", page, news.wait(minutes=2)) == {}


def test_growth_that_was_only_just_shown_outlasts_the_older_mark(store, news):
    seen = Seen(store)
    look(seen, "ida", [], news.now)
    look(seen, "ida", [news.report("ferry")], news.now)
    news.wait(minutes=4)
    page = [news.report("ferry")]
    assert look(seen, "ida", page, news.now)["ferry"].is_new
    assert look(seen, "ida", page, news.wait(minutes=2)) == {"ferry": Novelty(False, 1)}


def test_old_story_on_a_later_page_is_not_new(store, news):
    old = news.report("old")
    look(Seen(store), "ida", [], news.wait(hours=1))
    assert look(Seen(store), "ida", [old], news.wait(hours=1)) == {}


def test_memory_of_an_editor_is_bounded(store, news, story_with):
    stories = [story_with(id=f"s{n}") for n in range(STORIES_REMEMBERED + 50)]
    look(Seen(store), "ida", stories, news.now)
    assert store.documents("seen", ["ida"])["ida"].count('":[') == STORIES_REMEMBERED


def test_new_and_grown_stories_are_counted_but_not_new_posts(store, news):
    news.report("ferry")
    news.report("chess")
    arrivals = Arrivals(store)
    first = arrivals.serial()
    news.react("chess", positive=1)
    assert arrivals.count(first) == 0
    news.report("ferry")
    second = arrivals.serial()
    assert arrivals.count(first) == 1
    news.report("rates")
    news.react("ferry", positive=1)
    assert (arrivals.count(first), arrivals.count(second)) == (2, 1)
    assert Arrivals(store).count(second) == 2


def test_count_stops_at_its_limit(store, news):
    arrivals = Arrivals(store)
    for n in range(Arrivals.MOST + 2):
        news.report(f"s{n}")
    assert arrivals.count(0) == Arrivals.MOST
