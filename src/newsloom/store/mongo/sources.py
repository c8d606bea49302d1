"""The sources that are polled."""

import msgspec

from newsloom.records import Source
from newsloom.store.mongo.database import Database, take_numbers

_decode = msgspec.json.Decoder(Source).decode


class MongoSources(Database):
    def sources(self) -> list[Source]:
        with self._db() as db:
            return [_decode(source["record"]) for source in db.sources.find().sort("number")]

    def save_source(self, source: Source) -> None:
        with self._db() as db:
            (number,) = take_numbers(db, "sources", 1)
            saved = {"$set": {"record": msgspec.json.encode(source)}, "$min": {"number": number}}
            db.sources.update_one({"_id": source.url}, saved, upsert=True)

    def update_source(self, before: Source, after: Source) -> bool:
        with self._db() as db:
            found = db.sources.find_one({"_id": before.url})
            # Decoded, since a record from an earlier release may lack some fields.
            if found is None or _decode(found["record"]) != before:
                return False
            saved = {"$set": {"record": msgspec.json.encode(after)}}
            return db.sources.update_one(found, saved).matched_count > 0

    def remove_source(self, url: str) -> bool:
        with self._db() as db:
            return db.sources.delete_one({"_id": url}).deleted_count > 0
