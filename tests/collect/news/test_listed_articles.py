from datetime import UTC, datetime

import pytest

from newsloom.collect.formats.listing import Entry, Listing
from newsloom.collect.news.listed_articles import listed_articles
from newsloom.collect.news.publishers import publisher_of

FEED = "https://feeds.daily.com/world"
PIER = "https://www.daily.com/pier"


def listed(*entries, feed=FEED):
    listing = Listing(title="Daily", site="https://www.daily.com/", entries=entries)
    return listed_articles(listing, feed, datetime(2026, 5, 1, tzinfo=UTC))


def ids(*entries, feed=FEED):
    return [each.article.id for each in listed(*entries, feed=feed)]


@pytest.mark.parametrize("link", [PIER, f"{PIER}?ncid=rss", f"{PIER}?PHPSESSID=9f", f"{PIER}#0"])
def test_new_guid_or_tracking_parameter_makes_no_new_article(link):
    assert ids(Entry(title="Pier", link=PIER, guid="1")) == ids(Entry(title="Pier", link=link))


def test_guid_that_flips_to_https_is_the_same_article():
    assert ids(Entry(title="A", guid="http://d.com/1")) == ids(
        Entry(title="A", guid="https://d.com/1")
    )


def test_story_repeated_in_a_feed_is_one_article():
    assert len(ids(Entry(title="Pier", link=PIER), Entry(title="Pier falls", link=PIER))) == 1


def test_different_entries_that_share_a_guid_stay_apart():
    assert len(ids(Entry(title="Pier", guid="1"), Entry(title="Quay", guid="1"))) == 2


def test_same_guid_in_two_feeds_is_two_articles():
    entry = Entry(title="Pier", guid="1")
    assert ids(entry) != ids(entry, feed="https://other.example/feed")


def test_entries_of_one_live_page_stay_apart_and_do_not_take_its_text():
    found = listed(Entry(title="Fire", link=f"{PIER}#1"), Entry(title="Out", link=f"{PIER}#2"))
    assert [(each.article.title, each.page) for each in found] == [("Fire", None), ("Out", None)]


def test_front_page_is_not_fetched_as_an_article():
    (found,) = listed(Entry(title="Pier", link="https://www.daily.com/"))
    assert found.page is None


def test_long_comment_on_another_sites_page_is_not_its_text():
    own, foreign = listed(
        Entry(title="Pier", link=PIER, complete=True),
        Entry(title="Quay", link="https://other.org/quay", complete=True),
    )
    assert (own.page, own.article.publisher) == (None, "daily.com")
    assert (foreign.page, foreign.article.publisher) == ("https://other.org/quay", "other.org")


def test_key_that_a_private_feed_repeats_in_its_links_is_used_but_not_stored():
    link = f"{PIER}?access=hunter22&p=1"
    (found,) = listed(Entry(title="Pier", link=link, guid=link), feed=f"{FEED}?token=hunter22")
    assert (found.page, found.article.url) == (link, f"{PIER}?p=1")
    assert "hunter22" not in repr(found.article)


@pytest.mark.parametrize(
    ("url", "publisher"),
    [
        ("https://edition.cnn.com/a", "cnn.com"),
        ("https://www.abc.net.au/a", "abc.net.au"),
        ("https://www.bbc.co.uk/a", "bbc.com"),
        ("https://ann.substack.com/a", "ann.substack.com"),
        ("https://ann.blogspot.com/a", "ann.blogspot.com"),
        ("http://127.0.0.1:8000/a", "Staff News"),
        ("http://intranet/a", "Staff News"),
    ],
)
def test_publisher_is_the_outlets_domain_or_else_its_name(url, publisher):
    assert publisher_of(url, "Staff News - Sport") == publisher
