"""The search index of each kind of item, and the questions that it answers.

An index keeps no text, only the items' numbers by term. So an item can be entered in parts, and
its language is a part of its own, which can change without the text being read again. A part is
taken out by giving the very text that it was entered with.
"""

from collections.abc import Iterable
from math import inf
from sqlite3 import Connection
from typing import Any

from newsloom.records import Item, ItemId, Kind
from newsloom.store.sqlite.database import EACH, Database, as_json
from newsloom.store.terms import facet, periods, query_words, searchable, wanted_facets
from newsloom.store.values import ANY_ITEM, ItemFilter

Part = tuple[Kind, int, str]

# So many of the latest matches are tested for an entity before its items are gathered instead.
_FIRST_MATCHES = 2000
# Up to so many items of an entity are looked up one by one. More are met soon enough in a walk.
_FEW_ITEMS = 80
_IN_SPAN = "time >= :since AND time < :until"
_PAGE = "ORDER BY 1 DESC LIMIT :limit OFFSET :offset"
_OF_ENTITY = f"""SELECT items.number FROM names
    CROSS JOIN listings ON listing = listings.number
    CROSS JOIN items INDEXED BY items_of_story ON items.story = listings.story
    WHERE facet = :entity AND kind = :kind AND {_IN_SPAN}"""


class SqliteSearch(Database):
    def search(
        self, kind: Kind, words: str, limit: int, offset: int = 0, where: ItemFilter = ANY_ITEM
    ) -> list[ItemId]:
        since = where.since.timestamp() if where.since else -inf
        until = where.until.timestamp() if where.until else inf
        if (wanted := query_words(words)) is None or since >= until:
            return []
        wanted += wanted_facets(where) + ([facet("lang", where.lang)] if where.lang else [])
        terms = [f'"{term}"' for term in wanted]
        asked: dict[str, Any] = {"kind": kind, "terms": " AND ".join(terms)}
        asked |= {"since": since, "until": until, "limit": limit, "offset": offset}
        if where.since or where.until:
            in_span = " OR ".join(f'"{each}"' for each in periods(where.since, where.until))
            terms.append(f"({in_span})")
        asked["terms_in_span"] = " AND ".join(terms)
        matches = "SELECT number AS hit FROM items WHERE kind = :kind"
        if terms:
            matches = f"SELECT rowid AS hit FROM {kind}_search(:terms_in_span)"
        with self._transaction(write=False) as db:
            if where.entity is None:
                query = f"SELECT hit FROM ({matches}) CROSS JOIN items ON number = hit"
                numbers = _numbers(db, f"{query} WHERE {_IN_SPAN} {_PAGE}", asked)
            else:
                numbers = _of_entity(db, matches, asked | {"entity": facet("entity", where.entity)})
            query = f"SELECT id FROM items WHERE number IN {EACH} ORDER BY number DESC"
            return [item for (item,) in db.execute(query, (as_json(numbers),))]


def _of_entity(db: Connection, matches: str, asked: dict[str, Any]) -> list[int]:
    """An entity belongs to a story, and changes with it, so it is no term of the story's items."""
    latest = _numbers(db, f"{matches} ORDER BY 1 DESC LIMIT {_FIRST_MATCHES}", asked)
    numbers = _numbers(
        db,
        "SELECT items.number FROM items NOT INDEXED CROSS JOIN listings USING (story)"
        " CROSS JOIN names ON facet = :entity AND listing = listings.number"
        f" WHERE items.number IN (SELECT value FROM json_each(:latest)) AND {_IN_SPAN} {_PAGE}",
        asked | {"latest": as_json(latest)},
    )
    if len(numbers) == asked["limit"] or len(latest) < _FIRST_MATCHES:
        return numbers
    if not asked["terms"]:
        return _numbers(db, f"{_OF_ENTITY} {_PAGE}", asked)
    members = _numbers(db, _OF_ENTITY, asked)
    found = f"SELECT rowid FROM {asked['kind']}_search(:terms) WHERE"
    among = "rowid IN (SELECT value FROM json_each(:members))"
    if len(members) <= _FEW_ITEMS:
        # The index finds a number far more quickly when it need not read backwards.
        query = f"WITH found AS MATERIALIZED ({found} {among}) SELECT * FROM found {_PAGE}"
    else:
        query = f"{found} rowid BETWEEN {min(members)} AND {max(members)} AND +{among} {_PAGE}"
    return _numbers(db, query, asked | {"members": as_json(members)})


def _numbers(db: Connection, query: str, asked: dict[str, Any]) -> list[int]:
    return [number for (number,) in db.execute(query, asked)]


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
