import gzip
import logging
from base64 import b64encode
from datetime import timedelta

import pytest

from newsloom.collect import collect_once
from newsloom.collect.news import listing_fetcher
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import StoreError
from tests.feed_server import FEED, Reply, item, redirect, rss, sitemap, sitemap_index

TEXT = "The pier reopened on Monday. Engineers replaced its planks and tested them with sandbags."


@pytest.fixture(autouse=True)
def source(store, site):
    store.save_source(Source(url=site.feed_url))


def test_article_has_the_text_of_its_page(store, settings, site, articles):
    path = site.publish("Pier reopens", TEXT, published="2026-05-01")
    (outcome,) = collect_once(store, settings)
    (article,) = articles()
    assert (outcome.new, outcome.error) == (1, None)
    assert (article.title, article.text, article.teaser) == ("Pier reopens", TEXT, False)
    assert (article.url, article.source) == (site.url(path), site.feed_url)
    assert (article.publisher, article.published.isoformat()) == (site.name, "2026-05-01")


def test_declared_language_is_not_believed(store, settings, site, articles):
    site.routes[FEED] = Reply(rss("<language>en-us</language>", item("Мост открыт")))
    collect_once(store, settings)
    assert articles()[0].lang is None


def test_feed_with_the_full_text_needs_no_page(store, settings, site, articles):
    site.list(item("Pier", link="/pier", **{"content:encoded": TEXT * 10}))
    collect_once(store, settings)
    assert [(article.text, article.teaser) for article in articles()] == [(TEXT * 10, False)]
    assert [request.path for request in site.requests] == [FEED]


def test_page_is_fetched_once_however_many_feeds_and_polls_show_it(store, settings, site):
    path = site.publish("Pier", TEXT)
    site.list(item("Pier", link=site.url(f"{path}?utm_source=local")), feed="/local.xml")
    store.save_source(Source(url=site.url("/local.xml")))
    assert sum(outcome.new for outcome in collect_once(store, settings)) == 1
    site.publish("Quay", TEXT)
    assert sum(outcome.new for outcome in collect_once(store, settings)) == 1
    assert len(site.requests_for(path)) == 1


def test_validators_are_sent_back_unchanged(store, settings, site):
    validators = {"ETag": 'W/"1"', "Last-Modified": "Fri, 1 May 2026 12:00:00 GMT"}
    site.routes[FEED] = Reply(rss(), headers=validators)
    collect_once(store, settings)
    collect_once(store, settings)
    sent = site.requests[-1].headers
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == list(validators.values())


def test_etag_is_not_saved_until_the_articles_are(store, settings, site, monkeypatch):
    def full_disk(_):
        raise StoreError("The disk is full.")

    collect_once(store, settings)
    site.publish("Pier", TEXT)
    with monkeypatch.context() as broken:
        broken.setattr(store, "add", full_disk)
        assert collect_once(store, settings)[0].error == "The disk is full."
    (outcome,) = collect_once(store, settings)
    assert (outcome.new, outcome.error, outcome.source.failures) == (1, None, 0)


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (Reply(status=500), "answered 500 Internal Server Error"),
        (Reply("<html>Parked domain"), "not an RSS, Atom or JSON feed"),
        (redirect(FEED), "redirects more than"),
        (redirect("file:///feed.xml"), "redirects to no http or https address"),
        (Reply(rss(), headers={"Content-Length": "9999"}), "broke it off"),
        (Reply(rss(), headers={"Content-Encoding": "gzip"}), "damaged answer"),
        (Reply(gzip.compress(b" " * 11_000_000), headers={"Content-Encoding": "gzip"}), "10 MB"),
    ],
)
def test_failure_is_explained_and_kept_with_the_source(store, settings, site, reply, problem):
    site.routes[FEED] = reply
    (outcome,) = collect_once(store, settings)
    assert problem in outcome.error
    assert store.sources() == [outcome.source]


@pytest.mark.parametrize("reply", [Reply(stall=True), Reply(rss() * 99, drip=True)])
def test_timeout_covers_the_whole_answer(store, site, reply):
    site.routes[FEED] = reply
    (outcome,) = collect_once(store, CollectSettings(timeout_seconds=0.2))
    assert "within 0.2 seconds" in outcome.error


def test_retry_after_puts_off_the_next_poll(store, settings, site):
    site.routes[FEED] = Reply(status=429, headers={"Retry-After": "7200"})
    source = collect_once(store, settings)[0].source
    assert source.next_poll - source.last_polled == timedelta(hours=2)


def test_source_is_not_asked_again_before_its_retry_after(store, settings, site):
    site.routes[FEED] = Reply(status=503, headers={"Retry-After": "7200"})
    outcomes = [collect_once(store, settings)[0] for _ in range(2)]
    assert (len(site.requests), outcomes[1]) == (1, outcomes[0])


def test_poll_that_another_has_overtaken_does_not_overwrite_it(store, settings, site):
    successor = Source(url=site.feed_url, polls=7, etag='"later"')
    site.routes[FEED] = lambda _: store.save_source(successor) or Reply(rss())
    collect_once(store, settings)
    assert store.sources() == [successor]


def test_feed_that_has_turned_over_completely_is_noted_as_a_gap(store, poll):
    poll(*(item(f"Pier {number}") for number in range(5)))
    poll(*(item(f"Pier {number}") for number in range(4, 9)))
    assert store.sources()[0].last_gap is None
    poll(*(item(f"Pier {number}") for number in range(9, 14)))
    assert store.sources()[0].last_gap


def test_source_of_an_unknown_kind_says_so(store, settings, site):
    store.save_source(Source(url=site.feed_url, kind="pigeon"))
    assert "kind pigeon" in collect_once(store, settings)[0].error


def test_source_removed_during_its_poll_stays_removed(store, settings, site):
    site.routes[FEED] = lambda _: store.remove_source(site.feed_url) and Reply(rss())
    collect_once(store, settings)
    assert store.sources() == []


def test_credentials_reach_their_host_and_nothing_else(
    store, settings, site, articles, caplog, monkeypatch
):
    def bug(_body, url, _charset):
        raise KeyError(url)

    caplog.set_level(logging.DEBUG)
    store.remove_source(site.feed_url)
    store.save_source(Source(url=f"{site.feed_url}?key=hunter2".replace("//", "//ann:hunter2@")))
    site.list(item("Pier", link="/missing"))
    site.list(item("Quay", link="#quay"))
    collect_once(store, settings)
    site.list(item("Dock"))
    monkeypatch.setattr(listing_fetcher, "parse_listing", bug)
    errors = [collect_once(store, settings)[0].error]
    site.routes[FEED] = Reply(rss(), headers={"Content-Length": "broken"})
    errors.append(collect_once(store, settings)[0].error)

    login = f"Basic {b64encode(b'ann:hunter2').decode()}"
    assert site.requests[0].headers["Authorization"] == login
    assert [article.source for article in articles()] == [f"{site.feed_url}?key=***"] * 2
    assert all(errors)
    assert "hunter2" not in f"{articles()} {errors} {caplog.text}"


def test_entry_that_breaks_off_is_not_doubled_when_it_comes_whole(poll, site, articles):
    items = [item(title, link=site.url(f"/news/{title}")) for title in ("Pier", "Ferry")]
    assert poll(reply=Reply(rss(*items).rpartition("/news/Ferry")[0])) == 1
    assert poll(*items) == 1
    assert sorted(each.title for each in articles()) == ["Ferry", "Pier"]


def test_broken_sitemap_of_an_index_does_not_slow_the_others(store, settings, site, poll):
    site.routes["/news-1.xml"] = Reply(sitemap({site.url("/news/pier"): "Pier"}))
    index = Reply(sitemap_index(site.url("/news-1.xml"), site.url("/news-2.xml")))
    assert [poll(reply=index) for _ in range(3)] == [1, 0, 0]
    (source,) = store.sources()
    assert source.error.startswith("Only some of its sitemaps")
    assert (source.next_poll - source.last_polled).total_seconds() == settings.poll_minutes * 60


def test_each_source_is_reported_as_soon_as_it_is_done(store, site, other_site):
    site.routes[FEED] = Reply(status=500, stall=True)
    other_site.list(item("Pier"))
    for server in (site, other_site):
        store.save_source(Source(url=server.feed_url))
    outcomes = collect_once(
        store, CollectSettings(timeout_seconds=600), on_polled=lambda _: site.release()
    )
    assert [(each.new, bool(each.error)) for each in outcomes] == [(1, False), (0, True)]
