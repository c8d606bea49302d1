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

    def update_source(self, before: Source, after: Source) -> bool:
        with self._transaction(write=True) as db:
            row = db.execute("SELECT record FROM sources WHERE url = ?", (before.url,)).fetchone()
            # Decoded, since a record from an earlier release may lack some fields.
            if row is None or msgspec.json.decode(row[0], type=Source) != before:
                return False
            db.execute("UPDATE sources SET record = ? WHERE url = ?", (as_json(after), before.url))
            return True

    def remove_source(self, url: str) -> bool:
        return self._write("DELETE FROM sources WHERE url = ?", url) > 0
