"""Stories as the aggregator saves them and the desk reads them."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import msgspec

from newsloom.records import ItemId, Kind, Moment, Relation, Story, StoryId
from newsloom.store.sqlite.database import EACH, Database, as_json
from newsloom.store.sqlite.listings import list_story
from newsloom.store.terms import facet
from newsloom.store.values import ANY_STORY, StoryChanges, StoryFilter, StoryOrder

_decode = msgspec.json.Decoder(Story).decode
_ORDER_BY: dict[StoryOrder, str] = {
    "heat": "heat DESC",
    "biggest": "publishers DESC, articles DESC",
    "newest": "started DESC",
    "divided": "division DESC",
}
_RECORDS = "FROM listings CROSS JOIN stories ON id = story"


class SqliteStories(Database):
    def resolve(self, story: StoryId) -> StoryId | None:
        found = self._values(
            """WITH RECURSIVE chain (id, merged_into) AS (
                SELECT id, merged_into FROM stories WHERE id = ?
                UNION SELECT stories.id, stories.merged_into
                FROM stories JOIN chain ON stories.id = chain.merged_into
            ) SELECT id FROM chain WHERE merged_into IS NULL""",
            story,
        )
        return found[0] if found else None

    def story(self, story: StoryId) -> Story | None:
        found = self._values(
            "SELECT record FROM stories WHERE id = ? AND record IS NOT NULL", self.resolve(story)
        )
        return _decode(found[0]) if found else None

    def stories(
        self, order: StoryOrder, limit: int, offset: int = 0, where: StoryFilter = ANY_STORY
    ) -> list[Story]:
        conditions = _conditions(where)
        only_divided = ["division > 0"] if order == "divided" else []
        ordered = f"ORDER BY {_ORDER_BY[order]}, story DESC"
        # The page is chosen among the listings, so that no record is read only to be passed over.
        records = self._values(
            f"SELECT record {_RECORDS} WHERE number IN (SELECT number FROM listings WHERE"
            f" {' AND '.join([*only_divided, *(test for test, _ in conditions)])}"
            f" {ordered} LIMIT ? OFFSET ?) {ordered}",
            *(value for _, value in conditions),
            limit,
            offset,
        )
        return [_decode(record) for record in records]

    def saved_stories(self, after: int, limit: int) -> list[tuple[int, Story]]:
        query = f"SELECT serial, record {_RECORDS} WHERE serial > ? ORDER BY serial LIMIT ?"
        return [(serial, _decode(record)) for serial, record in self._rows(query, after, limit)]

    def last_serial(self) -> int:
        return int(self._values("SELECT total FROM totals WHERE kind = 'serial'")[0])

    def publishers(self) -> dict[str, int]:
        return dict(self._rows("SELECT name, stories FROM publishers ORDER BY stories DESC, name"))

    def all_stories(self) -> Iterator[Story]:
        query = f"SELECT record {_RECORDS} ORDER BY started, story"
        return map(_decode, self._stream(query))

    def members(
        self, story: StoryId, kind: Kind, limit: int | None = None, offset: int = 0
    ) -> list[ItemId]:
        return self._ids(
            "SELECT id FROM items INDEXED BY items_of_story WHERE story = ? AND kind = ?"
            " ORDER BY time, number LIMIT ? OFFSET ?",
            story,
            kind,
            -1 if limit is None else limit,
            offset,
        )

    def copies(self, story: StoryId) -> dict[ItemId, ItemId]:
        (found,) = self._values(
            "SELECT json_group_object(id, json_extract(record, '$.copy_of'))"
            " FROM items INDEXED BY items_of_story WHERE story = ? AND kind = 'article'"
            " AND json_extract(record, '$.copy_of') IS NOT NULL",
            story,
        )
        return msgspec.json.decode(found, type=dict[ItemId, ItemId])

    def published_at(self, story: StoryId, time: datetime) -> Moment | None:
        found = self._values(
            "SELECT json_extract(record, '$.published') AS published"
            " FROM items INDEXED BY items_of_story"
            " WHERE story = ? AND kind = 'article' AND time = ? AND published IS NOT NULL"
            " ORDER BY number LIMIT 1",
            story,
            time.timestamp(),
        )
        return msgspec.json.decode(found[0], type=Moment) if found else None

    def relations(self, story: StoryId, limit: int) -> list[Relation]:
        rows = self._rows(
            "SELECT * FROM relations WHERE story = ? ORDER BY likeness DESC LIMIT ?", story, limit
        )
        return [Relation(*row) for row in rows]

    def changed_stories(self, limit: int, *, only_urgent: bool = False) -> list[StoryChanges]:
        articles = "FROM items INDEXED BY articles_by_joining WHERE kind = 'article' AND story = ?"
        with self._transaction(write=False) as db:
            changed = db.execute(
                "SELECT id, version, aggregated, tally FROM stories LEFT JOIN tallies ON story = id"
                " WHERE aggregated < version AND error IS NULL AND urgent >= ?"
                " ORDER BY urgent DESC, aggregated LIMIT ?",
                (only_urgent, limit),
            ).fetchall()
            changes = []
            for story, version, aggregated, tally in changed:
                (count,) = db.execute(f"SELECT count(*) {articles}", (story,)).fetchone()
                new = db.execute(f"SELECT id {articles} AND joined > ?", (story, aggregated))
                changes.append(StoryChanges(story, version, tally, count, [id for (id,) in new]))
            return changes

    def hottest_tallies(self, limit: int) -> list[tuple[StoryId, bytes]]:
        return self._rows(
            "SELECT story, tally FROM listings CROSS JOIN tallies USING (story)"
            " ORDER BY heat DESC, listings.story DESC LIMIT ?",
            limit,
        )

    def save_stories(self, results: Sequence[tuple[StoryChanges, Story, bytes]]) -> None:
        with self._transaction(write=True) as db:
            for changes, story, tally in results:
                saved = db.execute(
                    "UPDATE stories SET aggregated = :version, record = :record,"
                    " urgent = urgent AND version > :version, error = NULL"
                    " WHERE id = :id AND aggregated < :version RETURNING reworded",
                    {"id": story.id, "version": changes.version, "record": as_json(story)},
                ).fetchone()
                if saved is None:
                    continue
                list_story(db, story)
                if saved[0] <= changes.version:
                    db.execute("INSERT OR REPLACE INTO tallies VALUES (?, ?)", (story.id, tally))


def _conditions(where: StoryFilter) -> list[tuple[str, object]]:
    """Each with its one parameter."""
    named = f"SELECT listing FROM names WHERE facet IN {EACH}"
    conditions: list[tuple[str, object]] = [("publishers >= ?", where.least_publishers)]
    for test, time in ((">=", where.since), ("<", where.until)):
        if time:
            conditions.append((f"started {test} ?", time.timestamp()))
    if where.lang:
        conditions.append(("lang = ?", where.lang.casefold()))
    for test, kind, names in (
        ("IN", "entity", [] if where.entity is None else [where.entity]),
        ("IN", "publisher", where.covered_by),
        ("NOT IN", "publisher", where.missed_by),
    ):
        if names:
            facets = as_json([facet(kind, name) for name in names])
            conditions.append((f"number {test} ({named})", facets))
    return conditions
