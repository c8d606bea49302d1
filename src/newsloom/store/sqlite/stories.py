"""Stories as the aggregator saves them and the desk reads them."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import msgspec

from newsloom.records import ItemId, Kind, Moment, Relation, Story, StoryId
from newsloom.store.sqlite.database import Database, as_json
from newsloom.store.values import StoryChanges, StoryOrder

_decode = msgspec.json.Decoder(Story).decode
_ORDER_COLUMN: dict[StoryOrder, str] = {"heat": "heat", "newest": "started"}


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

    def stories(self, order: StoryOrder, limit: int, offset: int = 0) -> list[Story]:
        records = self._values(
            "SELECT record FROM stories WHERE record IS NOT NULL"
            f" ORDER BY {_ORDER_COLUMN[order]} DESC, id DESC LIMIT ? OFFSET ?",
            limit,
            offset,
        )
        return [_decode(record) for record in records]

    def all_stories(self) -> Iterator[Story]:
        query = "SELECT record FROM stories WHERE record IS NOT NULL ORDER BY started, id"
        return map(_decode, self._stream(query))

    def members(
        self, story: StoryId, kind: Kind, limit: int | None = None, offset: int = 0
    ) -> list[ItemId]:
        return self._values(
            "SELECT id FROM items INDEXED BY items_of_story WHERE story = ? AND kind = ?"
            " ORDER BY time, number LIMIT ? OFFSET ?",
            story,
            kind,
            -1 if limit is None else limit,
            offset,
        )

    def copies(self, story: StoryId) -> dict[ItemId, ItemId]:
        return dict(
            self._rows(
                "SELECT id, json_extract(record, '$.copy_of') AS original"
                " FROM items INDEXED BY items_of_story"
                " WHERE story = ? AND kind = 'article' AND original IS NOT NULL",
                story,
            )
        )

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
            "SELECT id, tally FROM stories CROSS JOIN tallies ON story = id"
            " WHERE record IS NOT NULL ORDER BY heat DESC, id DESC LIMIT ?",
            limit,
        )

    def save_stories(self, results: Sequence[tuple[StoryChanges, Story, bytes]]) -> None:
        with self._transaction(write=True) as db:
            for changes, story, tally in results:
                saved = db.execute(
                    "UPDATE stories SET aggregated = :version, heat = :heat, started = :started,"
                    " record = :record, urgent = urgent AND version > :version, error = NULL"
                    " WHERE id = :id AND aggregated < :version",
                    {
                        "id": story.id,
                        "version": changes.version,
                        "heat": story.heat,
                        "started": story.started.timestamp(),
                        "record": as_json(story),
                    },
                )
                if saved.rowcount:
                    db.execute("INSERT OR REPLACE INTO tallies VALUES (?, ?)", (story.id, tally))
