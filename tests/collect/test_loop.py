import threading
from contextlib import contextmanager

from newsloom.collect import collect_forever, collect_once, loop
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


def test_each_source_is_reported_as_soon_as_it_is_done(store, site, other_site):
    site.routes[FEED] = Reply(status=500, stall=True)
    other_site.publish("Pier", TEXT)
    for server in (site, other_site):
        store.save_source(Source(url=server.feed_url))
    outcomes = collect_once(store, PATIENT, on_polled=lambda _: site.release())
    assert [(each.new, bool(each.error)) for each in outcomes] == [(1, False), (0, True)]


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

    monkeypatch.setattr(loop, "_LOOK_FOR_DUE_SECONDS", 0.01)
    monkeypatch.setattr(loop, "_STORE_FAILURE_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(store, "sources", failing_at_first)
    store.save_source(Source(url=site.url("/late.xml")))
    with collecting(store, CollectSettings(poll_minutes=0.0001)):
        eventually(lambda: len(site.requests) >= 2)
        site.list(item("Pier"), feed="/late.xml")
        eventually(articles)
    assert [article.title for article in articles()] == ["Pier"]
