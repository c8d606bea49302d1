"""Small documents by shelf and key."""

from collections.abc import Collection, Mapping
from sqlite3 import Connection

from newsloom.store.sqlite.database import Database


class SqliteDocuments(Database):
    def documents(self, shelf: str, keys: Collection[str]) -> dict[str, str]:
        with self._transaction(write=False) as db:
            return {key: found for key in keys if (found := _get(db, shelf, key)) is not None}

    def last_documents(self, shelf: str, limit: int | None, offset: int = 0) -> dict[str, str]:
        query = "SELECT key, content FROM documents WHERE shelf = ? ORDER BY key DESC"
        limit = -1 if limit is None else limit
        return dict(self._rows(f"{query} LIMIT ? OFFSET ?", shelf, limit, offset))

    def put_documents(self, shelf: str, documents: Mapping[str, str | None]) -> None:
        with self._transaction(write=True) as db:
            for key, content in documents.items():
                _put(db, shelf, key, content)

    def swap_document(self, shelf: str, key: str, expected: str | None, new: str | None) -> bool:
        with self._transaction(write=True) as db:
            if _get(db, shelf, key) != expected:
                return False
            _put(db, shelf, key, new)
            return True


def _get(db: Connection, shelf: str, key: str) -> str | None:
    query = "SELECT content FROM documents WHERE shelf = ? AND key = ?"
    row = db.execute(query, (shelf, key)).fetchone()
    return row[0] if row else None


def _put(db: Connection, shelf: str, key: str, content: str | None) -> None:
    if content is None:
        db.execute("DELETE FROM documents WHERE shelf = ? AND key = ?", (shelf, key))
    else:
        db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (shelf, key, content))
