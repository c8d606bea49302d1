"""Connections, transactions and upgrades of the file."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import msgspec
from filelock import FileLock

from newsloom.store.sqlite.schema import APPLICATION_ID, MIGRATIONS
from newsloom.store.values import Duty, Lease, LeaseLostError, StoreError

# Stands for a list of any length in a query; its parameter is the list as JSON.
EACH = "(SELECT value FROM json_each(?))"
_BUSY_SECONDS = 60
# By primary result code, which is the low byte of an error's code.
_WAYS_OUT = {
    sqlite3.SQLITE_BUSY: "Close any other program that has it open, and try again.",
    sqlite3.SQLITE_CANTOPEN: "Check that you may write to it and to its folder.",
    sqlite3.SQLITE_READONLY: "Check that you may write to it and to its folder.",
    sqlite3.SQLITE_CORRUPT: "Restore it from a backup, or choose another --home.",
    sqlite3.SQLITE_NOTADB: "Restore it from a backup, or choose another --home.",
    sqlite3.SQLITE_FULL: "Free some space, and run the same command again.",
}


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_lease(db: sqlite3.Connection, duty: Duty) -> Lease | None:
    row = db.execute("SELECT record FROM leases WHERE name = ?", (duty,)).fetchone()
    return msgspec.json.decode(row[0], type=Lease) if row else None


def check_token(db: sqlite3.Connection, duty: Duty, token: int) -> None:
    lease = read_lease(db, duty)
    if lease is None or lease.token != token:
        raise LeaseLostError


class Database:
    # The duty and the token without which nothing may be written.
    _fence: tuple[Duty, int] | None = None

    def __init__(
        self, path: Path, after_script: Mapping[int, Callable[[sqlite3.Connection], None]]
    ) -> None:
        self._path = path
        self._after_script = after_script
        self._idle: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        try:
            with self._connection() as connection:
                if self._version(connection) < len(MIGRATIONS):
                    self._upgrade(connection)
        except BaseException:
            self.close()
            raise

    def identity(self) -> str:
        # The path tells a copy of the file from the original.
        (seed,) = self._values("SELECT seed FROM identity")
        return hashlib.sha256(seed.encode() + bytes(self._path.resolve())).hexdigest()[:16]

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        with self._connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if write and self._fence:
                check_token(connection, *self._fence)
            yield connection

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with self._connection() as connection:
            return connection.execute(query, parameters).fetchall()

    def _values(self, query: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self._rows(query, *parameters)]

    def _ids(self, query: str, *parameters: object) -> list[str]:
        """The query's `id` column, fetched as one row.

        A thread gives up the interpreter at each row, and while analysis runs it then has to wait.
        """
        (found,) = self._values(f"SELECT json_group_array(id) FROM ({query})", *parameters)
        return msgspec.json.decode(found, type=list[str])

    def _stream(self, query: str, *parameters: object) -> Iterator[Any]:
        with self._connection() as connection:
            yield from (value for (value,) in connection.execute(query, parameters))

    def _write(self, statement: str, *parameters: object) -> int:
        with self._transaction(write=True) as connection:
            return connection.execute(statement, parameters).rowcount

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            try:
                connection = self._idle.get_nowait()
            except Empty:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle.put(connection)
        except sqlite3.Error as error:
            way_out = _WAYS_OUT.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
            raise StoreError(
                f"The database {self._path} cannot be used: {error}. {way_out}".rstrip()
            ) from error

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            # With a write-ahead log this survives any crash; a power cut may lose the last commits.
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA cache_size = -32000")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise StoreError(f"{self._path} is another program's database. Choose another --home.")
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self._path} has format {version}, from a newer Newsloom. Upgrade to open it."
            )
        return int(version)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        # Switching to the write-ahead log does not wait for other processes as a write does.
        with FileLock(f"{self._path}.lock"):
            connection.execute("PRAGMA journal_mode = WAL")
            for version in range(self._version(connection), len(MIGRATIONS)):
                with connection:
                    connection.executescript(
                        f"BEGIN IMMEDIATE; {MIGRATIONS[version]}"
                        f"PRAGMA application_id = {APPLICATION_ID};"
                        f"PRAGMA user_version = {version + 1};"
                    )
                    if finish := self._after_script.get(version + 1):
                        finish(connection)
