import pytest

from newsloom.collect import collect_once
from newsloom.records import Source
from newsloom.settings import CollectSettings
from tests.feed_server import FEED, FeedServer, Reply, rss


@pytest.fixture
def site():
    with FeedServer() as server:
        yield server


@pytest.fixture
def other_site():
    with FeedServer("The Other Post") as server:
        yield server


@pytest.fixture
def settings():
    return CollectSettings()


@pytest.fixture
def poll(store, settings, site):
    """Has a feed show the items, or give the reply, then polls and counts the new articles."""

    def poll(*items, reply=None, feed=FEED):
        site.routes[feed] = reply or Reply(rss(*items))
        if site.url(feed) not in [source.url for source in store.sources()]:
            store.save_source(Source(url=site.url(feed)))
        return sum(outcome.new for outcome in collect_once(store, settings))

    return poll


@pytest.fixture
def articles(store):
    """A function that returns all the articles stored so far."""
    return lambda: store.articles(list(store.item_ids("article")))
