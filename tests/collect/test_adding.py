import pytest

from newsloom.collect import SourceError, add_source, collect_once
from tests.feed_server import FEED, FeedServer, Reply


def test_feed_is_saved_once_with_its_title(store, settings, site):
    first, second = (add_source(store, site.feed_url, settings) for _ in range(2))
    assert (first.new, second.new) == (True, False)
    assert [(each.url, each.title) for each in store.sources()] == [(site.feed_url, site.name)]


def test_articles_in_the_feed_when_it_is_added_are_collected(store, settings, site):
    site.publish("Pier", "The pier is open.")
    add_source(store, site.feed_url, settings)
    assert collect_once(store, settings)[0].new == 1


def test_site_is_added_as_the_first_working_feed_that_it_advertises(store, settings, site):
    paths = ("/comments/feed", "/gone.xml", FEED)
    site.routes["/comments/feed"] = site.routes[FEED]
    site.routes["/"] = Reply(
        "".join(f'<link type="application/rss+xml" href="{p}">' for p in paths)
    )
    assert add_source(store, site.url(), settings).source.url == site.feed_url


def test_adding_again_with_a_new_password_replaces_the_old(store, settings, site):
    for password in ("old", "new"):
        added = add_source(store, site.url().replace("//", f"//ann:{password}@"), settings)
    assert not added.new
    assert [each.url for each in store.sources()] == [site.feed_url.replace("//", "//ann:new@")]


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (Reply("<html><p>Hello"), "not an RSS or Atom feed"),
        (Reply(""), "not an RSS or Atom feed"),
        (Reply(b"\x89PNG\x00\x01"), "not an RSS or Atom feed"),
        (Reply(status=404), "answered 404 Not Found"),
    ],
)
def test_what_is_no_feed_is_refused_with_the_reason(store, settings, site, reply, problem):
    site.routes["/"] = reply
    with pytest.raises(SourceError, match=problem):
        add_source(store, site.url(), settings)
    assert store.sources() == []


@pytest.mark.parametrize(
    "url", ["file:///feed.xml", "ftp://ann:hunter2@a.example/", "http://[", ""]
)
def test_only_http_addresses_can_be_added(store, settings, url):
    with pytest.raises(SourceError, match="not an http or https URL") as refusal:
        add_source(store, url, settings)
    assert "hunter2" not in str(refusal.value)


def test_server_that_is_down_is_named(store, settings):
    with FeedServer() as stopped:
        pass
    with pytest.raises(SourceError, match="could not be reached: connection refused"):
        add_source(store, stopped.feed_url, settings)
