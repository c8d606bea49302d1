"""Articles and posts: adding, reading and finding them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import msgspec

from newsloom.identity import post_handles
from newsloom.records import Article, Item, ItemId, Kind, Post
from newsloom.store.sqlite.database import EACH, Database, as_json
from newsloom.store.values import FIRST_STAGE, Attachment

_decode_article = msgspec.json.Decoder(Article).decode
_decode_post = msgspec.json.Decoder(Post).decode


class SqliteItems(Database):
    def add(self, items: Sequence[Item], *, backlog: bool = False) -> int:
        added: Counter[Kind] = Counter()
        with self._transaction(write=True) as db:
            for item in items:
                title = item.title if isinstance(item, Article) else None
                time = item.time.timestamp()
                row = db.execute(
                    "INSERT INTO items (id, kind, time, record)"
                    " VALUES (?, ?, ?, json_remove(?, '$.title', '$.text'))"
                    " ON CONFLICT DO NOTHING",
                    (item.id, item.kind, time, as_json(item)),
                )
                if not row.rowcount:
                    continue
                added[item.kind] += 1
                number = row.lastrowid
                db.execute("INSERT INTO texts VALUES (?, ?, ?)", (number, title, item.text))
                db.execute(
                    "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
                    (number, title, item.text),
                )
                db.execute(
                    "INSERT INTO pending VALUES (?, ?, ?, ?, ?, NULL)",
                    (number, item.kind, FIRST_STAGE, backlog, time),
                )
                if isinstance(item, Post):
                    db.executemany(
                        "INSERT INTO handles VALUES (?, ?)",
                        [(handle, number) for handle in post_handles(item)],
                    )
            for kind, count in added.items():
                db.execute("UPDATE totals SET total = total + ? WHERE kind = ?", (count, kind))
        return added.total()

    def known(self, ids: Collection[ItemId]) -> set[ItemId]:
        return set(self._values(f"SELECT id FROM items WHERE id IN {EACH}", as_json(list(ids))))

    def articles(self, ids: Collection[ItemId]) -> list[Article]:
        return [
            replace(_decode_article(record), title=title, text=text)
            for record, title, text in self._records("article", ids)
        ]

    def posts(self, ids: Collection[ItemId]) -> list[Post]:
        return [
            replace(_decode_post(record), text=text)
            for record, _, text in self._records("post", ids)
        ]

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
        return self._values(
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

    def search(self, kind: Kind, words: str, limit: int, offset: int = 0) -> list[ItemId]:
        quoted = [word.replace('"', '""') for word in words.replace("\0", " ").split()]
        return self._values(
            "SELECT id FROM search CROSS JOIN items ON number = search.rowid"
            " WHERE search MATCH ? AND kind = ? ORDER BY search.rowid DESC LIMIT ? OFFSET ?",
            '"' + '" "'.join(quoted) + '"',
            kind,
            limit,
            offset,
        )

    def _records(self, kind: Kind, ids: Collection[ItemId]) -> list[tuple[str, str, str]]:
        # The plus keeps the planner from walking all items of the kind instead of the ids.
        return self._rows(
            "SELECT record, title, text FROM items JOIN texts USING (number)"
            f" WHERE +kind = ? AND id IN {EACH} ORDER BY time, number",
            kind,
            as_json(list(ids)),
        )
