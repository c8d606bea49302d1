"""The connection, the format of the database, and the translation of the driver's errors."""

import hashlib
import re
import secrets
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import msgspec
from bson.errors import BSONError
from pymongo import InsertOne, MongoClient, ReadPreference, UpdateOne, WriteConcern
from pymongo.cursor import Cursor
from pymongo.database import Database as Collections
from pymongo.errors import (
    BulkWriteError,
    ConnectionFailure,
    DocumentTooLarge,
    OperationFailure,
    PyMongoError,
)

from newsloom.store.mongo.schema import COLLECTIONS, FORMAT, INDEXES, PRESENT
from newsloom.store.values import Duty, LeaseLostError, StoreError

Document: TypeAlias = dict[str, Any]
Db: TypeAlias = Collections[Document]

# Of the 16 MB that a document may have, this leaves room for what is written beside it.
LARGEST_BYTES = 12 * 2**20
_KEYS_AT_ONCE = 20_000
_DUPLICATE_KEY = 11000
_UNAUTHORIZED = (13, 18)
_UNLESS_IN_URL = {"serverSelectionTimeoutMS": 10_000, "socketTimeoutMS": 300_000}
# A password with a bare slash in it would be taken for a host, and shown as one.
_ADDRESS = re.compile(r"mongodb(\+srv)?://([^/?@]*@)?(?P<hosts>[^/?@]+)(/[^@]*)?")


class Database:
    # The duty and the token without which nothing may be overwritten.
    _fence: tuple[Duty, int] | None = None

    def __init__(self, url: str) -> None:
        self._client, self._name = _client_for(url)
        self._collections = self._client.get_default_database(
            "newsloom",
            read_preference=ReadPreference.PRIMARY,
            write_concern=WriteConcern("majority", j=True),
        )
        try:
            with self._db() as db:
                self._prepare(db)
        except BaseException:
            self.close()
            raise

    def identity(self) -> str:
        with self._db() as db:
            write_all(db, "format", [InsertOne({"_id": "identity", "seed": secrets.token_hex()})])
            (found,) = db.format.find({"_id": "identity"})
            # The name tells a copy on the same server from the original.
            return hashlib.sha256(f"{found['seed']} {db.name}".encode()).hexdigest()[:16]

    def close(self) -> None:
        self._client.close()

    def _check_fence(self, db: Db) -> None:
        """Between reading a document and a write that tests it, which a successor's makes miss."""
        if self._fence:
            duty, token = self._fence
            if db.leases.find_one({"_id": duty, "token": token}, ["_id"]) is None:
                raise LeaseLostError

    @contextmanager
    def _db(self) -> Iterator[Db]:
        try:
            yield self._collections
        except (PyMongoError, BSONError) as error:
            raise StoreError(f"{self._name} cannot be used: {_explained(error)}") from None

    def _prepare(self, db: Db) -> None:
        found = db.format.find_one({"_id": "newsloom"})
        if found is None:
            names = {name for name in db.list_collection_names() if not name.startswith("system.")}
            if names - COLLECTIONS or (names and "format" not in names):
                raise StoreError(
                    f"{self._name} holds another program's data in its database {db.name}. "
                    "Name another at the end of NEWSLOOM_STORE."
                )
            self._set_format(db, 0)
        elif found["version"] > FORMAT:
            raise StoreError(
                f"{self._name} has format {found['version']}, from a newer Newsloom. "
                "Upgrade to open it."
            )
        if found is None or found["version"] < FORMAT:
            for name, indexes in INDEXES.items():
                db[name].create_indexes(indexes)
            _fill_article_counts(db)
            self._set_format(db, FORMAT)

    def _set_format(self, db: Db, version: int) -> None:
        db.format.update_one({"_id": "newsloom"}, {"$max": {"version": version}}, upsert=True)


def find_each(
    db: Db,
    collection: str,
    keys: Collection[Any],
    fields: Sequence[str],
    where: Mapping[str, Any] | None = None,
    *,
    by: str = "_id",
) -> Iterator[Document]:
    """The documents with any of the keys, however many those are."""
    for among in slices(keys):
        query = {by: among, **(where or {})}
        yield from db[collection].find(query, list(fields), batch_size=_KEYS_AT_ONCE)


def slices(keys: Collection[Any]) -> Iterator[Document]:
    """Conditions that together match the keys, each small enough for a query."""
    distinct = list(dict.fromkeys(keys))
    for start in range(0, len(distinct), _KEYS_AT_ONCE):
        yield {"$in": distinct[start : start + _KEYS_AT_ONCE]}


def page(found: Cursor[Document], limit: int | None, offset: int = 0) -> list[Document]:
    # To the server, a limit of 0 is no limit.
    return [] if limit == 0 else list(found.skip(offset).limit(limit or 0))


def write_all(db: Db, collection: str, writes: Sequence[Any]) -> int:
    """In one round trip, passing over inserts whose id is taken. Counts the others' inserts."""
    if not writes:
        return 0
    try:
        return db[collection].bulk_write(writes, ordered=False).inserted_count
    except BulkWriteError as error:
        codes = {fault["code"] for fault in error.details["writeErrors"]}
        if codes != {_DUPLICATE_KEY} or error.details["writeConcernErrors"]:
            raise
        return int(error.details["nInserted"])


def take_numbers(db: Db, counter: str, count: int) -> range:
    before = db.counters.find_one_and_update(
        {"_id": counter}, {"$inc": {"last": count}}, upsert=True
    )
    first = before["last"] + 1 if before else 1
    return range(first, first + count)


def _fill_article_counts(db: Db) -> None:
    """Format 1 had them only inside the stories' records."""
    lacking, writes = {"record": PRESENT, "articles": {"$exists": False}}, []
    for story in db.stories.find(lacking, ["record"]):
        articles = msgspec.json.decode(story["record"])["articles"]
        writes.append(UpdateOne({"_id": story["_id"], **lacking}, {"$set": {"articles": articles}}))
    write_all(db, "stories", writes)


def _client_for(url: str) -> tuple[MongoClient[Document], str]:
    """With a name for messages. What the driver says of a bad URL may quote its password."""
    options: Document = {
        name: value for name, value in _UNLESS_IN_URL.items() if name.lower() not in url.lower()
    }
    try:
        if address := _ADDRESS.fullmatch(url):
            with warnings.catch_warnings():
                # Otherwise a misspelt option, such as the one for TLS, is only warned of.
                warnings.simplefilter("error", UserWarning)
                client: MongoClient[Document] = MongoClient(url, connect=False, **options)
            return client, f"MongoDB at {address['hosts']}"
    except (PyMongoError, ValueError, UserWarning, OSError):
        pass
    raise StoreError(
        "NEWSLOOM_STORE is not a usable MongoDB URL. Write it as "
        "mongodb://user:password@host:27017/newsloom, with any @ : / ? or % in the password "
        "percent-encoded, and check its options."
    )


def _explained(error: Exception) -> str:
    if isinstance(error, ConnectionFailure):
        cause = re.split(r" \(configured timeouts|, Timeout:", str(error))[0]
        return f"{cause}. Check that it is running, and that NEWSLOOM_STORE names it."
    if isinstance(error, DocumentTooLarge):
        return "a record is larger than the 16 MB that it allows."
    if isinstance(error, OperationFailure):
        if error.code in _UNAUTHORIZED:
            return "it refuses this user. Check the name and password in NEWSLOOM_STORE."
        # The whole of the error would quote the documents, and a source's holds its password.
        details = error.details or {}
        faults = [*details.get("writeErrors", ()), *details.get("writeConcernErrors", ()), details]
        return f"{faults[0].get('errmsg', 'it refused a write')}."
    return f"{error}."
