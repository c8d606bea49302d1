"""Finding items by their terms.

The server's own text index must read every match to sort them, whereas an ordinary index on the
terms and the number of arrival can stop when the page is full.
"""

from newsloom.records import ItemId, Kind
from newsloom.store.mongo.database import Database, Document, page
from newsloom.store.terms import facet, periods, query_words, stems, wanted_facets
from newsloom.store.values import ANY_ITEM, ItemFilter


class MongoSearch(Database):
    def search(
        self, kind: Kind, words: str, limit: int, offset: int = 0, where: ItemFilter = ANY_ITEM
    ) -> list[ItemId]:
        if (wanted := query_words(words)) is None:
            return []
        terms = (stems([" ".join(wanted)])[0] if wanted else []) + wanted_facets(where)
        tests: list[Document] = [{"kind": kind}, *({"terms": term} for term in terms)]
        if where.since or where.until:
            tests.append({"terms": {"$in": periods(where.since, where.until)}})
        if where.since:
            tests.append({"time": {"$gte": where.since.timestamp()}})
        if where.until:
            tests.append({"time": {"$lt": where.until.timestamp()}})
        if where.lang:
            tests.append({"lang": where.lang.casefold()})
        with self._db() as db:
            if where.entity is not None:
                stories = db.stories.distinct("_id", {"facets": facet("entity", where.entity)})
                tests.append({"story": {"$in": stories}})
            found = db.items.find({"$and": tests}, ["_id"]).sort("number", -1)
            return [item["_id"] for item in page(found, limit, offset)]
