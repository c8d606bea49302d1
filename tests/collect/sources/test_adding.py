import gzip

import pytest

from newsloom.collect import (
    SourceError,
    add_opml,
    add_source,
    add_starter,
    collect_once,
    write_opml,
)
from newsloom.records import Source
from tests.feed_server import FEED, FeedServer, Reply, json_feed, rss, sitemap, sitemap_index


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
        (Reply("<html><p>Hello"), "not an RSS, Atom or JSON feed"),
        (Reply(""), "not an RSS, Atom or JSON feed"),
        (Reply(b"\x89PNG\x00\x01"), "not an RSS, Atom or JSON feed"),
        (Reply(status=404), "answered 404 Not Found"),
    ],
)
def test_what_is_no_feed_is_refused_with_the_reason(store, settings, site, reply, problem):
    site.routes = {"/": reply}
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


@pytest.mark.parametrize(
    ("front", "path"),
    [
        ('<link type="application/feed+json" href="/all">', "/all"),
        ('<a href="/services/news.rss">RSS</a>', "/services/news.rss"),
        ("<p>No word of a feed", "/feed.json"),
    ],
)
def test_feed_is_found_by_its_type_a_link_or_its_usual_name(store, settings, site, front, path):
    site.routes = {"/": Reply(f"<html>{front}"), path: Reply(json_feed())}
    assert add_source(store, f" <feed:{site.url()}> ", settings).source.url == site.url(path)


def test_tag_page_is_added_as_its_own_feed_and_not_the_sites(store, settings, site):
    links = (f'<link type="application/rss+xml" href="{p}">' for p in (FEED, "/tag/piers/all"))
    site.routes |= {"/tag/piers": Reply("".join(links)), "/tag/piers/all": Reply(rss())}
    assert add_source(store, site.url("/tag/piers"), settings).source.url.endswith("piers/all")


def test_site_without_a_feed_is_followed_through_robots_txt(store, settings, site, articles):
    path = site.publish("Pier", "The pier reopened on Monday, after its planks had been replaced.")
    del site.routes[FEED]
    site.routes |= {
        "/": Reply("<html><p>Welcome"),
        "/robots.txt": Reply(f"Sitemap: {site.url('/map.xml')}"),
        "/map.xml": Reply(sitemap_index("/videos.xml", "/news.xml.gz")),
        "/news.xml.gz": Reply(gzip.compress(sitemap({path: "Pier"}).encode())),
    }
    source = add_source(store, site.url(), settings).source
    assert (source.url, source.kind, source.title) == (site.url("/map.xml"), "sitemap", "Mapped")
    collect_once(store, settings)
    assert [(each.title, each.teaser) for each in articles()] == [("Pier", False)]
    assert site.requests_for("/videos.xml") == []


def test_failing_sitemap_of_an_index_is_reported_and_costs_no_other(store, poll, site):
    site.routes |= {"/a.xml": Reply(status=500), "/b.xml": Reply(sitemap({"/pier": "Pier"}))}
    poll(reply=Reply(sitemap_index("/a.xml", FEED, "/b.xml")))
    assert store.counts().articles == 1
    assert "500" in store.sources()[0].error


def test_opml_is_added_unfetched_and_comes_out_as_it_went_in(store, site):
    opml = f"""<opml><body><outline text="Local"><outline text="Sea &amp; shore">
        <outline text="Café" xmlUrl="{site.feed_url}?a=1&b=2"/></outline></outline>
        <outline xmlurl="{site.feed_url}?a=1&amp;b=2"/><outline xmlUrl="ftp://a.example/"/>"""
    added = add_opml(store, opml.encode(), "list.opml")
    assert (len(added.new), len(added.known), len(added.refused), site.requests) == (1, 1, 1, [])
    source = Source(url=f"{site.feed_url}?a=1&b=2", title="Café", folder="Local / Sea & shore")
    assert store.sources() == [source]
    store.remove_source(source.url)
    assert add_opml(store, write_opml([source]).encode(), "out.opml").new == [source]


def test_opml_holds_no_key_and_a_masked_feed_is_not_added(store, site):
    opml = write_opml([Source(url=f"{site.feed_url}?key=hunter2".replace("//", "//ann:hunter2@"))])
    assert "hunter2" not in opml
    assert "masked" in add_opml(store, opml.encode(), "out.opml").refused[0]


@pytest.mark.parametrize("opml", [b"", b"title,url", b"<opml><body/></opml>", rss().encode()])
def test_file_that_lists_no_feeds_is_refused_by_name(store, opml):
    with pytest.raises(SourceError, match=r"Cannot add list\.opml: It"):
        add_opml(store, opml, "list.opml")


def test_starter_pack_is_stored_once_and_unpolled(store):
    first, second = add_starter(store), add_starter(store)
    assert len(first.new) > 20
    assert (store.sources(), second.known, second.new) == (first.new, first.new, [])
    assert all(each.title and each.public_only and not each.polls for each in first.new)
