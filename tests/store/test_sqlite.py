import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import psutil
import pytest

from newsloom.records import Placement
from newsloom.store import StoreError, Update
from newsloom.store.sqlite import SqliteStore, database
from newsloom.store.sqlite.schema import MIGRATIONS
from tests.desk import article
from tests.store.steps import decide


@pytest.fixture
def path(tmp_path):
    return tmp_path / "desk.db"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def fill(path):
    with closing(SqliteStore(path)) as store:
        store.add([article(f"Report {number}", "words " * 50) for number in range(100)])


def assert_refused_untouched(path, message):
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message) as refusal:
        SqliteStore(path)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before
    assert str(path) not in [file.path for file in psutil.Process().open_files()]


def test_file_of_a_newer_format_is_refused(path):
    fill(path)
    execute(path, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    assert_refused_untouched(path, "newer Newsloom")


def test_another_programs_database_is_refused(path):
    execute(path, "CREATE TABLE recipes (name)")
    assert_refused_untouched(path, "another program's")


def test_file_that_is_no_database_is_refused_with_a_way_out(path):
    path.write_text("Shopping list\n" * 100)
    assert_refused_untouched(path, "backup")


def test_file_that_was_cut_short_is_refused_with_a_way_out(path):
    fill(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert_refused_untouched(path, "backup")


def test_older_format_is_upgraded_and_keeps_its_items(path, monkeypatch):
    fill(path)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, "CREATE TABLE later (x);"])
    with closing(SqliteStore(path)) as store:
        assert store.counts().articles == 100
    assert execute(path, "SELECT * FROM later") == []
    assert execute(path, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_upgrade_that_fails_halfway_leaves_the_older_format(path, monkeypatch):
    fill(path)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, "DROP TABLE pending; nonsense;"])
    with pytest.raises(StoreError):
        SqliteStore(path)
    assert execute(path, "SELECT count(*) FROM pending") == [(100,)]
    assert execute(path, "PRAGMA user_version") == [(len(MIGRATIONS),)]


@pytest.mark.parametrize("attempt", range(5))
def test_several_can_be_the_first_to_open_a_file(path, attempt):
    together = Barrier(6)

    def open_and_add(number):
        together.wait()
        with closing(SqliteStore(path)) as store:
            return store.add([article(str(number))])

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(open_and_add, range(6))) == 6
    assert execute(path, "PRAGMA journal_mode") == [("wal",)]


def test_write_that_fails_halfway_changes_nothing(path):
    first, second = article("a"), article("b")
    with closing(SqliteStore(path)) as store:
        store.add([first, second])
        execute(
            path,
            "CREATE TRIGGER full BEFORE INSERT ON stories WHEN new.id = 't'"
            " BEGIN SELECT raise(ABORT, 'disk is full'); END",
        )
        updates = [
            Update(item.id, {"placement": Placement(story, "found")}, None)
            for item, story in ((first, "s"), (second, "t"))
        ]
        with pytest.raises(StoreError, match="disk is full"):
            decide(store, updates=updates)
        assert store.articles([first.id]) == [first]
        assert (store.resolve("s"), store.pending()) == (None, 2)
