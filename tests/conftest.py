import os
from contextlib import ExitStack, closing
from functools import partial

import pytest

from newsloom.store.sqlite import SqliteStore
from tests.servers import Mongo, Rabbit

pytest.register_assert_rewrite("tests.desk")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("NEWSLOOM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NEWSLOOM_HOME", str(tmp_path / "home"))


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "test.db")) as opened:
        yield opened


@pytest.fixture(scope="session")
def mongo(tmp_path_factory):
    """One server for each test process. A test that kills it starts it again."""
    with Mongo(tmp_path_factory.mktemp("mongo")) as server:
        yield server


@pytest.fixture(scope="session")
def rabbit(tmp_path_factory):
    """Desks do not mix on it, so it needs no emptying."""
    with Rabbit(tmp_path_factory.mktemp("rabbit")) as server:
        yield server


@pytest.fixture
def mongo_url(mongo):
    """An empty desk. Its collections are emptied, not dropped, since making indexes is slow."""
    with mongo.client() as client:
        for name in set(client.newsloom.list_collection_names()) - {"format"}:
            client.newsloom[name].delete_many({})
    return mongo.url()


@pytest.fixture(params=["sqlite", "mongo"])
def open_store(request, tmp_path):
    """Each call opens the same store once more, as another process would."""
    if request.param == "mongo":
        url = request.getfixturevalue("mongo_url")
        from newsloom.store.mongo import MongoStore

        connect = partial(MongoStore, url)
    else:
        connect = partial(SqliteStore, tmp_path / "any.db")
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(connect()))


@pytest.fixture
def any_store(open_store):
    """Runs a test on each store. For a whole folder, have its `store` fixture return this."""
    return open_store()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Servers are slow to start, so with `--dist loadgroup` one process runs all their tests."""
    for item in items:
        on_mongo = hasattr(item, "callspec") and item.callspec.params.get("open_store") == "mongo"
        if on_mongo or {"mongo", "rabbit"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("servers"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failing_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failing_if_skipped_in_ci((yield))


def _failing_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI runs every test. {report.longrepr[-1]}"
    return report
