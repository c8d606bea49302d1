import os
from contextlib import closing

import pytest

from newsloom.store.sqlite import SqliteStore


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("NEWSLOOM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NEWSLOOM_HOME", str(tmp_path / "home"))


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "test.db")) as opened:
        yield opened
