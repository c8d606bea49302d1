import threading
from contextlib import contextmanager

from newsloom.collect import collect_forever, collect_once
from newsloom.collect.news import page_fetcher
from newsloom.collect.polling import forever
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import StoreError
from tests.feed_server import FEED, Reply, eventually, item

TEXT = "The pier reopened on Monday. Engineers replaced its planks and tested them with sandbags."
PATIENT = CollectSettings(timeout_seconds=600)


@contextmanager
def collecting(store, settings):
    stop = threading.Event()
    thread = threading.Thread(target=collect_forever, args=(store, settings, stop), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(20)
    assert not thread.is_alive()


def test_source_added_later_is_polled_while_another_stalls(store, site, other_site, articles):
    site.routes[FEED] = Reply(stall=True)
    store.save_source(Source(url=site.feed_url))
    other_site.publish("Pier", TEXT)
    with collecting(store, PATIENT):
        eventually(lambda: site.requests)
        store.save_source(Source(url=other_site.feed_url))
        eventually(articles)
    assert len(site.requests) == 1


def test_source_that_is_not_due_is_left_alone(store, site, other_site):
    store.save_source(Source(url=site.feed_url))
    collect_once(store, PATIENT)
    store.save_source(Source(url=other_site.feed_url))
    with collecting(store, PATIENT):
        eventually(lambda: all(source.polls for source in store.sources()))
    assert len(site.requests) == 1


def test_stopping_while_a_page_loads_loses_neither_article_nor_text(store, site, articles):
    store.save_source(Source(url=site.feed_url))
    path = site.publish("Pier", TEXT)
    site.routes[path].stall = True
    with collecting(store, PATIENT):
        eventually(lambda: site.requests_for(path))
    site.release()
    collect_once(store, PATIENT)
    assert [article.text for article in articles()] == [TEXT]


def test_loop_outlasts_failures_of_a_source_and_of_the_store(store, site, articles, monkeypatch):
    sources, failures = store.sources, [StoreError("The database is locked.")]

    def failing_at_first():
        if failures:
            raise failures.pop()
        return sources()

    monkeypatch.setattr(forever, "_LOOK_FOR_DUE_SECONDS", 0.01)
    monkeypatch.setattr(forever, "_STORE_FAILURE_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(store, "sources", failing_at_first)
    store.save_source(Source(url=site.url("/late.xml")))
    with collecting(store, CollectSettings(poll_minutes=0.0001)):
        eventually(lambda: len(site.requests) >= 2)
        site.list(item("Pier"), feed="/late.xml")
        eventually(articles)
    assert [article.title for article in articles()] == ["Pier"]


def test_pages_that_a_crawl_delay_holds_back_are_read_between_polls(
    store, site, articles, monkeypatch
):
    site.routes["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 0.4\n")
    monkeypatch.setattr(page_fetcher, "_LONGEST_WAIT_SECONDS", 0.05)
    paths = [site.publish(f"Pier {number}", TEXT) for number in range(3)]
    store.save_source(Source(url=site.feed_url))
    with collecting(store, PATIENT):
        eventually(lambda: [article.teaser for article in articles()] == [False] * 3)
    assert [len(site.requests_for(path)) for path in (FEED, *paths)] == [1] * 4
