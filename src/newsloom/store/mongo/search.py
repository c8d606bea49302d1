"""Finding items by their terms.

The server's own text index must read every match to sort them, whereas an ordinary index on the
terms and the number of arrival can stop when the page is full.
"""

from newsloom.records import ItemId, Kind
from newsloom.store.mongo.database import Database, Db, Document, page
from newsloom.store.terms import facet, periods, query_words, stems, wanted_facets
from newsloom.store.values import ANY_ITEM, ItemFilter

# A term with more items than this counts as common.
_MANY_ITEMS = 1000


class MongoSearch(Database):
    def search(
        self, kind: Kind, words: str, limit: int, offset: int = 0, where: ItemFilter = ANY_ITEM
    ) -> list[ItemId]:
        if (wanted := query_words(words)) is None:
            return []
        terms = (stems([" ".join(wanted)])[0] if wanted else []) + wanted_facets(where)
        leads: list[str | Document] = [*reversed(terms)]
        if where.since or where.until:
            leads.append({"$in": periods(where.since, where.until)})
        tests: list[Document] = [{"kind": kind}]
        if len(leads) > 1:
            # As an expression, which the planner cannot take for a way into the index.
            tests.append({"$expr": {"$setIsSubset": [terms, {"$ifNull": ["$terms", []]}]}})
        if where.since:
            tests.append({"time": {"$gte": where.since.timestamp()}})
        if where.until:
            tests.append({"time": {"$lt": where.until.timestamp()}})
        if where.lang:
            tests.append({"lang": where.lang.casefold()})
        with self._db() as db:
            if leads:
                tests.append({"terms": _rarest(db, kind, leads)})
            if where.entity is not None:
                stories = db.stories.distinct("_id", {"facets": facet("entity", where.entity)})
                tests.append({"story": {"$in": stories}})
            found = db.items.find({"$and": tests}, ["_id"]).sort("number", -1)
            return [item["_id"] for item in page(found, limit, offset)]


def _rarest(db: Db, kind: Kind, leads: list[str | Document]) -> str | Document:
    """Only one term can lead into the index, and the planner does not know which is rare."""

    def items(lead: str | Document) -> int:
        return db.items.count_documents(
            {"kind": kind, "terms": lead}, limit=_MANY_ITEMS, hint="terms"
        )

    return min(leads, key=items) if len(leads) > 1 else leads[0]
