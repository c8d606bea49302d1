"""The tests in this folder use the `Store` protocol only, and run against every store."""

from contextlib import ExitStack, closing

import pytest

from newsloom.store.sqlite import SqliteStore

STORES = {"sqlite": lambda folder: SqliteStore(folder / "contract.db")}


@pytest.fixture(params=STORES)
def open_store(request, tmp_path):
    """Each call opens the same store once more, as another process would."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(STORES[request.param](tmp_path)))


@pytest.fixture
def store(open_store):
    return open_store()
