"""The search index of each kind of item, and the questions that it answers.

An index keeps no text, only the items' numbers by term. So an item can be entered in parts, and
its language is a part of its own, which can change without the text being read again. A part is
taken out by giving the very text that it was entered with.
"""

from collections.abc import Iterable
from math import inf
from sqlite3 import Connection

from newsloom.records import Item, ItemId, Kind
from newsloom.store.sqlite.database import EACH, Database, as_json
from newsloom.store.terms import facet, periods, query_words, searchable, wanted_facets
from newsloom.store.values import ANY_ITEM, ItemFilter

Part = tuple[Kind, int, str]

# Up to so many items of an entity are looked up one by one. More are met soon enough in a walk.
_FEW_ITEMS = 400
_OF_ENTITY = """SELECT items.number FROM names
    CROSS JOIN listings ON listing = listings.number
    CROSS JOIN items INDEXED BY items_of_story ON items.story = listings.story
    WHERE facet = ? AND kind = ? AND time >= ? AND time < ?"""


class SqliteSearch(Database):
    def search(
        self, kind: Kind, words: str, limit: int, offset: int = 0, where: ItemFilter = ANY_ITEM
    ) -> list[ItemId]:
        if (wanted := query_words(words)) is None:
            return []
        wanted += wanted_facets(where) + ([facet("lang", where.lang)] if where.lang else [])
        terms = [f'"{term}"' for term in wanted]
        span = (
            where.since.timestamp() if where.since else -inf,
            where.until.timestamp() if where.until else inf,
        )
        if span[0] >= span[1]:
            return []
        if where.entity is not None:
            of_entity = (facet("entity", where.entity), kind, *span)
            return self._of_entity(kind, " AND ".join(terms), of_entity, limit, offset)
        if where.since or where.until:
            in_span = " OR ".join(f'"{each}"' for each in periods(where.since, where.until))
            terms.append(f"({in_span})")
        if not terms:
            query = "SELECT id FROM items WHERE kind = ? ORDER BY number DESC LIMIT ? OFFSET ?"
            return self._values(query, kind, limit, offset)
        return self._values(
            f"SELECT id FROM {kind}_search(?) AS found CROSS JOIN items ON number = found.rowid"
            " WHERE time >= ? AND time < ? ORDER BY found.rowid DESC LIMIT ? OFFSET ?",
            *(" AND ".join(terms), *span, limit, offset),
        )

    def _of_entity(
        self, kind: Kind, terms: str, of_entity: tuple[object, ...], limit: int, offset: int
    ) -> list[ItemId]:
        page = "ORDER BY 1 DESC LIMIT ? OFFSET ?"
        if terms:
            ((count, first, last),) = self._rows(
                f"SELECT count(*), min(number), max(number) FROM ({_OF_ENTITY})", *of_entity
            )
            matches = f"SELECT rowid FROM {kind}_search(?) WHERE"
            if count <= _FEW_ITEMS:
                query = f"{matches} rowid IN ({_OF_ENTITY}) {page}"
            else:
                query = f"{matches} rowid BETWEEN {first} AND {last}"
                query += f" AND +rowid IN ({_OF_ENTITY}) {page}"
            numbers = self._values(query, terms, *of_entity, limit, offset)
        else:
            numbers = self._values(f"{_OF_ENTITY} {page}", *of_entity, limit, offset)
        query = f"SELECT id FROM items WHERE number IN {EACH} ORDER BY number DESC"
        return self._values(query, as_json(numbers))


def text_part(number: int, item: Item) -> Part:
    return item.kind, number, searchable(item)


def language_part(kind: Kind, number: int, lang: str | None) -> Part:
    return kind, number, facet("lang", lang) if lang else ""


def reindex(db: Connection, *, out: Iterable[Part] = (), into: Iterable[Part] = ()) -> None:
    """The index writes a segment whenever the numbers fail to rise, so parts go in by number."""
    for command, parts in (("delete", out), (None, into)):
        for kind, number, text in sorted(part for part in parts if part[2]):
            db.execute(
                f"INSERT INTO {kind}_search ({kind}_search, rowid, terms) VALUES (?, ?, ?)",
                (command, number, text),
            )
