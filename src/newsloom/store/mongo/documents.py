"""Small documents by shelf and key."""

from collections.abc import Collection, Iterable, Mapping

from pymongo import DeleteOne, InsertOne, ReplaceOne

from newsloom.store.mongo.database import Database, Document, find_each, page, write_all
from newsloom.store.mongo.shapes import pair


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
        writes = [
            DeleteOne({"_id": pair(shelf, key)})
            if content is None
            else ReplaceOne({"_id": pair(shelf, key)}, {"content": content}, upsert=True)
            for key, content in documents.items()
        ]
        with self._db() as db:
            write_all(db, "documents", writes)

    def swap_document(self, shelf: str, key: str, expected: str | None, new: str | None) -> bool:
        named = {"_id": pair(shelf, key)}
        with self._db() as db:
            if expected is None:
                if new is None:
                    return db.documents.find_one(named) is None
                return write_all(db, "documents", [InsertOne(named | {"content": new})]) > 0
            as_expected = named | {"content": expected}
            if new is None:
                return db.documents.delete_one(as_expected).deleted_count > 0
            return db.documents.replace_one(as_expected, {"content": new}).matched_count > 0


def _by_key(found: Iterable[Document]) -> dict[str, str]:
    return {document["_id"].partition("\0")[2]: document["content"] for document in found}
