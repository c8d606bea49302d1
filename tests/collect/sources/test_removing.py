import pytest

from newsloom.collect import SourceError, add_source, remove_source
from newsloom.records import Source
from tests.feed_server import Reply


@pytest.mark.parametrize("spelling", ["http://{}/", "http://{}", " <{}> ", "{}/feed.xml"])
def test_feed_is_removed_by_the_home_page_that_it_was_added_by(store, settings, site, spelling):
    add_source(store, site.url(), settings)
    assert remove_source(store, spelling.format(f"127.0.0.1:{site.port}")).url == site.feed_url
    assert store.sources() == []


def test_home_page_still_names_a_feed_whose_password_has_changed(store, settings, site):
    add_source(store, site.url(), settings)
    add_source(store, site.feed_url.replace("//", "//ann:new@"), settings)
    remove_source(store, site.url())
    assert store.sources() == []


def test_home_page_that_a_feed_was_not_added_by_only_suggests_it(store, settings, site):
    add_source(store, site.url(), settings)
    remove_source(store, site.feed_url)
    add_source(store, site.feed_url, settings)
    with pytest.raises(SourceError, match=f"is not a source. Did you mean {site.feed_url}"):
        remove_source(store, site.url())
    assert len(store.sources()) == 1


def test_home_page_that_led_to_two_feeds_removes_neither(store, settings, site):
    add_source(store, site.url(), settings)
    site.list("", feed="/new.xml")
    site.routes["/"] = Reply('<link type="application/rss+xml" href="/new.xml">')
    add_source(store, site.url(), settings)
    with pytest.raises(SourceError, match="could be 2 sources"):
        remove_source(store, site.url())
    assert len(store.sources()) == 2


def test_handle_is_not_taken_for_the_site_that_it_names(store):
    store.save_source(Source(url="https://daily.example/"))
    with pytest.raises(SourceError, match="not a source"):
        remove_source(store, "@ann@daily.example")


def test_tag_is_not_taken_for_another_tag_on_its_network(store, settings):
    add_source(store, "jetstream:#flood", settings)
    with pytest.raises(SourceError, match="not a source"):
        remove_source(store, "jetstream:#fire")
    add_source(store, "jetstream:#fire", settings)
    assert remove_source(store, "jetstream:#fire").url == "jetstream:#fire"
