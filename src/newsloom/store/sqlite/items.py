"""Articles and posts: adding, reading, editing and deleting them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from sqlite3 import Connection

from newsloom.records import Article, Item, ItemId, Kind, Post
from newsloom.store.edits import edited
from newsloom.store.sqlite.database import EACH, Database, as_json
from newsloom.store.sqlite.rows import delete_items, insert_items, read_items, rewrite_item
from newsloom.store.sqlite.search import reindex, text_part
from newsloom.store.sqlite.work import mark_changed, set_stage
from newsloom.store.values import FIRST_STAGE, Attachment, Edits


class SqliteItems(Database):
    def add(self, items: Sequence[Item], *, backlog: bool = False) -> int:
        collected = as_json([item.id for item in items if not item.imported])
        with self._transaction(write=True) as db:
            expired = set(db.execute(f"SELECT id FROM expired WHERE id IN {EACH}", (collected,)))
            added = insert_items(db, [item for item in items if (item.id,) not in expired])
            db.executemany(
                "INSERT INTO pending VALUES (?, ?, ?, ?, ?, NULL, 0)",
                [
                    (number, item.kind, FIRST_STAGE, backlog, item.time.timestamp())
                    for number, item in added.items()
                ],
            )
        return len(added)

    def known(self, ids: Collection[ItemId]) -> set[ItemId]:
        among = f"WHERE id IN {EACH}"
        query = f"SELECT id FROM items {among} UNION ALL SELECT id FROM expired {among}"
        return set(self._values(query, *[as_json(list(ids))] * 2))

    def articles(self, ids: Collection[ItemId]) -> list[Article]:
        with self._connection() as db:
            return [item for item in read_items(db, ids).values() if isinstance(item, Article)]

    def posts(self, ids: Collection[ItemId]) -> list[Post]:
        with self._connection() as db:
            return [item for item in read_items(db, ids).values() if isinstance(item, Post)]

    def attachments(self, name: Attachment, ids: Collection[ItemId]) -> dict[ItemId, bytes]:
        return dict(
            self._rows(
                "SELECT id, content FROM items JOIN attachments ON item = number"
                f" WHERE name = ? AND id IN {EACH}",
                name,
                as_json(list(ids)),
            )
        )

    def item_ids(self, kind: Kind) -> Iterator[ItemId]:
        return self._stream("SELECT id FROM items WHERE kind = ? ORDER BY time, number", kind)

    def latest_articles(self, lang: str, limit: int) -> list[ItemId]:
        return self._ids(
            "SELECT id FROM items INDEXED BY articles_by_time"
            " WHERE kind = 'article' AND story IS NOT NULL AND lang = ?"
            " ORDER BY time DESC LIMIT ?",
            lang,
            limit,
        )

    def posts_known_as(self, handles: Collection[str]) -> list[Post]:
        return self.posts(
            self._values(
                f"SELECT id FROM handles JOIN items ON post = number WHERE handle IN {EACH}",
                as_json(list(handles)),
            )
        )

    def posts_cued(self, cues: Collection[int], at_least: int) -> list[ItemId]:
        return self._values(
            "SELECT id FROM items WHERE number IN"
            f" (SELECT post FROM cues WHERE cue IN {EACH} GROUP BY post HAVING count(*) >= ?)",
            as_json(list(cues)),
            at_least,
        )

    def edit(self, edits: Mapping[ItemId, Edits]) -> None:
        with self._transaction(write=True) as db:
            out, into = [], []
            for number, before in read_items(db, edits).items():
                after, is_reworded = edited(before, edits[before.id])
                rewrite_item(db, number, after)
                if is_reworded:
                    out.append(text_part(number, before))
                    into.append(text_part(number, after))
                    _analyse_again(db, number, after)
            reindex(db, out=out, into=into)

    def delete_posts(self, ids: Collection[ItemId]) -> int:
        with self._transaction(write=True) as db:
            posts = {n: item for n, item in read_items(db, ids).items() if item.kind == "post"}
            delete_items(db, posts)
            mark_changed(db, {post.story for post in posts.values() if post.story})
        return len(posts)


def _analyse_again(db: Connection, number: int, item: Item) -> None:
    mark_changed(db, [item.story] if item.story else [])
    if item.kind == "post":
        set_stage(db, item.id, FIRST_STAGE)
    else:
        db.execute("DELETE FROM attachments WHERE item = ? AND name = 'tags'", (number,))
        db.execute("DELETE FROM tallies WHERE story = ?", (item.story,))
        db.execute("UPDATE stories SET reworded = version WHERE id = ?", (item.story,))
