"""The store in one SQLite file."""

from newsloom.store.sqlite.items import SqliteItems
from newsloom.store.sqlite.sources import SqliteSources
from newsloom.store.sqlite.stories import SqliteStories
from newsloom.store.sqlite.work import SqliteWork
from newsloom.store.sqlite.writer import SqliteWriter


class SqliteStore(SqliteItems, SqliteWork, SqliteWriter, SqliteStories, SqliteSources):
    """Keeps the contract of `newsloom.store.Store`."""
