from contextlib import closing

import pytest

from newsloom.settings import CollectSettings
from newsloom.store.sqlite import SqliteStore
from tests.feed_server import FeedServer


@pytest.fixture
def site():
    with FeedServer() as server:
        yield server


@pytest.fixture
def other_site():
    with FeedServer("The Other Post") as server:
        yield server


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "newsloom.db")) as opened:
        yield opened


@pytest.fixture
def settings():
    return CollectSettings()


@pytest.fixture
def articles(store):
    """A function that returns all the articles stored so far."""
    return lambda: store.articles(list(store.item_ids("article")))
