from datetime import UTC, datetime, timedelta

import pytest

from newsloom.collect import collect_once, follow_up_once, lookup_lines
from newsloom.collect.fetching import guard
from newsloom.records import Moment
from tests.desk import analyse, article
from tests.network_server import RECENTLY, NetworkServer


@pytest.fixture
def server():
    with NetworkServer() as running:
        yield running


@pytest.fixture
def settings(server):
    return server.settings()


@pytest.fixture(autouse=True)
def resolved_hosts(monkeypatch):
    """Stands in for DNS: `news.example` is public, `wiki.example` private, all else unknown."""
    asked, of_address = [], guard.reach_of_host

    async def reach_of_host(url):
        if url.host == "127.0.0.1":
            return await of_address(url)
        asked.append(url.host)
        if url.host not in ("news.example", "wiki.example"):
            raise OSError("not found")
        return "public" if url.host == "news.example" else "private"

    monkeypatch.setattr(guard, "reach_of_host", reach_of_host)
    return asked


@pytest.fixture
def posts(store):
    """A function that returns all the posts stored so far, oldest first."""
    return lambda: store.posts(list(store.item_ids("post")))


@pytest.fixture
def poll(store, settings):
    """Polls the only source, as a process that has just started would."""

    def poll():
        (outcome,) = collect_once(store, settings)
        return outcome

    return poll


@pytest.fixture
def follow_up(store, settings):
    return lambda **later: follow_up_once(store, settings, datetime.now(UTC) + timedelta(**later))


@pytest.fixture
def rise(store):
    """Makes a story of a freshly collected article, and returns its id."""

    def rise(url="https://news.example/ferry", title="Ferry Aurora runs aground", **fields):
        fresh = {"published": Moment(RECENTLY), "first_seen": RECENTLY}
        analyse(store, made := article(title, url=url, **fresh | fields))
        return store.articles([made.id])[0].story

    return rise


@pytest.fixture
def line(store, settings):
    def line(story, network):
        lines = lookup_lines(store, settings, story, datetime.now(UTC))
        return next(each for each in lines if each.network == network)

    return line
