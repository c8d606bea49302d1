"""Small documents by shelf and key."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeAlias

from pymongo import DeleteOne, InsertOne, ReplaceOne

from newsloom.store.mongo.conversion import pair
from newsloom.store.mongo.database import Database, Document, find_each, page, write_all

_Write: TypeAlias = DeleteOne | InsertOne[Document] | ReplaceOne[Document]


class MongoDocuments(Database):
    def documents(self, shelf: str, keys: Collection[str]) -> dict[str, str]:
        with self._db() as db:
            ids = [pair(shelf, key) for key in keys]
            return _by_key(find_each(db, "documents", ids, ["content"]))

    def last_documents(self, shelf: str, limit: int | None, offset: int = 0) -> dict[str, str]:
        on_shelf = {"_id": {"$gte": pair(shelf, ""), "$lt": f"{shelf}\1"}}
        with self._db() as db:
            return _by_key(page(db.documents.find(on_shelf).sort("_id", -1), limit, offset))

    def put_documents(self, shelf: str, documents: Mapping[str, str | None]) -> None:
        with self._db() as db:
            if self._fence:
                before = self.documents(shelf, documents)
                self._check_fence(db)
                writes = [
                    _swap(pair(shelf, key), before.get(key), content)
                    for key, content in documents.items()
                    if content != before.get(key)
                ]
            else:
                writes = [_put(pair(shelf, key), content) for key, content in documents.items()]
            write_all(db, "documents", writes)

    def swap_document(self, shelf: str, key: str, expected: str | None, new: str | None) -> bool:
        named = {"_id": pair(shelf, key)}
        with self._db() as db:
            self._check_fence(db)
            if expected is None:
                if new is None:
                    return db.documents.find_one(named) is None
                return write_all(db, "documents", [InsertOne(named | {"content": new})]) > 0
            as_expected = named | {"content": expected}
            if new is None:
                return db.documents.delete_one(as_expected).deleted_count > 0
            return db.documents.replace_one(as_expected, {"content": new}).matched_count > 0


def _put(id: str, content: str | None) -> _Write:
    if content is None:
        return DeleteOne({"_id": id})
    return ReplaceOne({"_id": id}, {"content": content}, upsert=True)


def _swap(id: str, expected: str | None, content: str | None) -> _Write:
    if expected is None:
        return InsertOne({"_id": id, "content": content})
    as_expected = {"_id": id, "content": expected}
    if content is None:
        return DeleteOne(as_expected)
    return ReplaceOne(as_expected, {"content": content})


def _by_key(found: Iterable[Document]) -> dict[str, str]:
    return {document["_id"].partition("\0")[2]: document["content"] for document in found}
