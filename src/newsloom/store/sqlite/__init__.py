"""The store in one SQLite file."""

from pathlib import Path

from newsloom.store.sqlite.documents import SqliteDocuments
from newsloom.store.sqlite.dumps import SqliteDumps
from newsloom.store.sqlite.expiry import SqliteExpiry
from newsloom.store.sqlite.items import SqliteItems
from newsloom.store.sqlite.search import SqliteSearch
from newsloom.store.sqlite.sources import SqliteSources
from newsloom.store.sqlite.stories import SqliteStories
from newsloom.store.sqlite.upgrades import AFTER_SCRIPT
from newsloom.store.sqlite.work import SqliteWork
from newsloom.store.sqlite.writer import SqliteWriter


class SqliteStore(
    SqliteItems,
    SqliteSearch,
    SqliteWork,
    SqliteWriter,
    SqliteStories,
    SqliteSources,
    SqliteDocuments,
    SqliteDumps,
    SqliteExpiry,
):
    """Keeps the contract of `newsloom.store.Store`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, AFTER_SCRIPT)
