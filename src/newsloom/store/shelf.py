"""Typed records on one of the store's shelves of documents."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

import msgspec

from newsloom.store.protocol import DocumentStore

Record = TypeVar("Record")


class Shelf(Generic[Record]):
    """Records are kept as JSON, so a field that is added to one later needs a default."""

    def __init__(self, store: DocumentStore, name: str, kind: type[Record]) -> None:
        self._store = store
        self.name = name
        self._decode = msgspec.json.Decoder(kind).decode

    def get(self, key: str) -> Record | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Collection[str]) -> dict[str, Record]:
        return self._decoded(self._store.documents(self.name, keys))

    def last(self, limit: int | None = None, offset: int = 0) -> dict[str, Record]:
        """In falling order of their keys."""
        return self._decoded(self._store.last_documents(self.name, limit, offset))

    def put(self, key: str, record: Record | None) -> None:
        """None removes the record."""
        self.put_many({key: record})

    def put_many(self, records: Mapping[str, Record | None]) -> None:
        encoded = {key: _encoded(record) for key, record in records.items()}
        self._store.put_documents(self.name, encoded)

    def add(self, key: str, record: Record) -> bool:
        """False if the key is taken."""
        return self._store.swap_document(self.name, key, None, _encoded(record))

    def update(self, key: str, change: Callable[[Record | None], Record | None]) -> Record | None:
        """Store what `change` makes of the record. It runs again if another writer came first."""
        while True:
            before = self._store.documents(self.name, [key]).get(key)
            after = change(None if before is None else self._decode(before))
            if self._store.swap_document(self.name, key, before, _encoded(after)):
                return after

    def _decoded(self, documents: Mapping[str, str]) -> dict[str, Record]:
        return {key: self._decode(document) for key, document in documents.items()}


def _encoded(record: object) -> str | None:
    return None if record is None else msgspec.json.encode(record).decode()
