import gzip
import logging
from base64 import b64encode
from datetime import timedelta

import pytest

from newsloom.collect import collect_once, poll
from newsloom.collect.schedule import FULL_FETCH_EVERY
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import StoreError
from tests.feed_server import FEED, Reply, item, redirect, rss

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


def test_server_that_answers_304_for_ever_hides_nothing(store, settings, site):
    items = []
    site.routes[FEED] = lambda request: (
        Reply(status=304)
        if request.headers["If-None-Match"]
        else Reply(rss(*items), headers={"ETag": '"fixed"'})
    )
    collect_once(store, settings)
    items.append(item("Pier"))
    new = [collect_once(store, settings)[0].new for _ in range(FULL_FETCH_EVERY)]
    assert new == [0] * (FULL_FETCH_EVERY - 1) + [1]


def test_new_content_under_the_old_etag_is_read(store, settings, site):
    for title in ("Pier", "Quay"):
        site.routes[FEED] = Reply(rss(item(title)), headers={"ETag": '"same"'})
        assert collect_once(store, settings)[0].new == 1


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
        (Reply("<html>Parked domain"), "not an RSS or Atom feed"),
        (redirect(FEED), "redirects more than"),
        (redirect("file:///feed.xml"), "not a valid http or https URL"),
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
    monkeypatch.setattr(poll, "parse_feed", bug)
    errors = [collect_once(store, settings)[0].error]
    site.routes[FEED] = Reply(rss(), headers={"Content-Length": "broken"})
    errors.append(collect_once(store, settings)[0].error)

    login = f"Basic {b64encode(b'ann:hunter2').decode()}"
    assert site.requests[0].headers["Authorization"] == login
    assert [article.source for article in articles()] == [f"{site.feed_url}?key=***"] * 2
    assert all(errors)
    assert "hunter2" not in f"{articles()} {errors} {caplog.text}"
