"""The sources that are polled."""

import msgspec

from newsloom.records import Source
from newsloom.store.sqlite.database import Database, as_json


class SqliteSources(Database):
    def sources(self) -> list[Source]:
        records = self._values("SELECT record FROM sources ORDER BY rowid")
        return [msgspec.json.decode(record, type=Source) for record in records]

    def save_source(self, source: Source) -> None:
        self._write(
            "INSERT INTO sources VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record",
            source.url,
            as_json(source),
        )

    def update_source(self, source: Source) -> None:
        self._write("UPDATE sources SET record = ? WHERE url = ?", as_json(source), source.url)

    def remove_source(self, url: str) -> bool:
        return self._write("DELETE FROM sources WHERE url = ?", url) > 0
