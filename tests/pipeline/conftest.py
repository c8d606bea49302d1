from contextlib import closing
from functools import cache

import pytest

from newsloom.store.sqlite import SqliteStore
from newsloom.stories import sketch
from tests.news import reports

_load_once = cache(sketch.Encoder)


@pytest.fixture(autouse=True)
def _one_encoder(monkeypatch):
    """These tests start the runner hundreds of times, and each start would load the model."""
    monkeypatch.setattr(sketch, "Encoder", _load_once)


@pytest.fixture
def other_store(tmp_path):
    """A second desk, to compare with."""
    with closing(SqliteStore(tmp_path / "other.db")) as opened:
        yield opened


@pytest.fixture
def ferry():
    return reports("ferry")


@pytest.fixture
def chess():
    return reports("chess")


@pytest.fixture
def bakery():
    return reports("bakery")
