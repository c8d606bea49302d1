import pytest

from tests.feed_server import item

DATE = "Fri, 01 May 2026 12:00:00 GMT"
LATER = "Sat, 02 May 2026 12:00:00 GMT"


def titles(articles):
    (article,) = articles()
    return [revision.title for revision in article.revisions] + [article.title]


def test_rewritten_headline_is_kept_as_a_revision(poll, articles):
    assert [poll(item(title, link="/pier")) for title in ("Pier shut", "Pier open")] == [1, 0]
    assert titles(articles) == ["Pier shut", "Pier open"]


def test_two_feeds_with_two_titles_revise_nothing(poll, articles):
    for _ in range(2):
        poll(item("Pier shut", link="/pier"))
        poll(item("Storm shuts pier", link="/pier?utm_source=local"), feed="/local.xml")
    assert titles(articles) == ["Pier shut"]


def test_feed_that_lags_behind_brings_no_old_headline_back(poll, articles):
    for title in "ABC":
        poll(item(title, link="/pier"))
        poll(item("A", link="/pier"), feed="/slow.xml")
    poll(item("B", link="/pier"), feed="/slow.xml")
    assert titles(articles) == ["A", "B", "C"]


def test_headline_may_be_put_back_but_does_not_flap(poll, articles):
    for title in "ABABABAB":
        poll(item(title, link="/pier"))
    assert titles(articles) == list("ABAB")


def test_new_slug_and_headline_under_one_guid_are_one_article_in_every_feed(poll, articles):
    poll(item("Fire at the docks", link="/fire-at-docks", guid="7", pubDate=DATE))
    moved = item("Two hurt as warehouse burns", link="/two-hurt", guid="7", pubDate=DATE)
    poll(moved)
    poll(moved, feed="/local.xml")
    assert titles(articles) == ["Fire at the docks", "Two hurt as warehouse burns"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(
            item("Pier shut", link="/pier", guid="1"),
            item("Mayor resigns", link="/mayor", guid="1"),
            id="guid that counts positions",
        ),
        pytest.param(
            item("The news at noon", link="/noon/fri", guid="1", pubDate=DATE),
            item("The news at noon", link="/noon/sat", guid="1", pubDate=LATER),
            id="daily bulletin",
        ),
        pytest.param(
            item("The pier, part 1", link="/the-pier-1", pubDate=DATE, description="A series."),
            item("The pier, part 2", link="/the-pier-2", pubDate=DATE, description="A series."),
            id="numbered parts",
        ),
        pytest.param(
            item("Floods close road in Weston", link="/floods-close-road-weston", pubDate=DATE),
            item("Floods close road in Easton", link="/floods-close-road-easton", pubDate=DATE),
            id="look-alike places",
        ),
        pytest.param(
            item("Corrections", link="/story?id=1", description="We misspelt the pier."),
            item("Corrections", link="/story?id=2", description="The quay is not wet."),
            id="standing title",
        ),
    ],
)
def test_different_article_that_takes_anothers_place_is_not_lost(poll, before, after):
    assert [poll(before), poll(after)] == [1, 1]
