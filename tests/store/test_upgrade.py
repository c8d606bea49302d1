import sqlite3
from contextlib import closing
from dataclasses import replace

import msgspec

from newsloom.records import Placement
from newsloom.store import Counts, ItemFilter, StoryFilter
from newsloom.store.sqlite import SqliteStore
from newsloom.store.sqlite.schema import APPLICATION_ID, MIGRATIONS
from tests.desk import SEEN, article, post
from tests.store.steps import aggregate, naming, place, summary

REPORT = replace(article("Bridge opens", publisher="Post"), placement=Placement("s", "found"))
COMMENT = post("A fine bridge")
STORY = summary("s", entities=naming("Skarvik"))


def write_first_format(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(
            f"{MIGRATIONS[0]} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1;"
        )
        for number, item in enumerate([REPORT, COMMENT], 1):
            row = (number, item.id, item.kind, item.time.timestamp(), msgspec.json.encode(item))
            db.execute("INSERT INTO items VALUES (?, ?, ?, ?, CAST(? AS TEXT), 1)", row)
            title = getattr(item, "title", None)
            db.execute("INSERT INTO texts VALUES (?, ?, ?)", (number, title, item.text))
            db.execute("UPDATE totals SET total = 1 WHERE kind = ?", (item.kind,))
        db.execute("INSERT INTO search (search) VALUES ('rebuild')")
        db.execute("INSERT INTO pending VALUES (2, 'post', 'sketch', FALSE, 0, NULL)")
        db.execute("INSERT INTO stories (id, aggregated) VALUES ('s', 1)")
        db.execute("UPDATE stories SET record = ?", (msgspec.json.encode(STORY).decode(),))
        db.execute("INSERT INTO tallies VALUES ('s', x'00')")


def test_filled_database_of_the_first_format_answers_every_new_question(tmp_path):
    write_first_format(tmp_path / "old.db")
    with closing(SqliteStore(tmp_path / "old.db")) as store:
        assert store.counts() == Counts(articles=1, posts=1, stories=1, pending=1, failed=0)
        where = ItemFilter(since=REPORT.time, lang="en", publisher="post", entity="skarvik")
        assert store.search("article", "bridges", 9, where=where) == [REPORT.id]
        assert store.stories("heat", 9, where=StoryFilter(covered_by=["harbour post"])) == [STORY]
        assert (store.saved_stories(0, 9), store.hottest_tallies(9)) == (
            [(1, STORY)],
            [("s", b"\0")],
        )
        assert (store.publishers(), store.queue_depths()[0].oldest) == ({"Harbour Post": 1}, SEEN)
        assert not store.expire(SEEN, 9)
        assert store.search("post", "bridge", 9) == [COMMENT.id]
        assert store.delete_posts([COMMENT.id]) == 1
        assert (store.search("post", "bridge", 9), store.pending()) == ([], 0)


def test_stories_of_the_second_format_are_ranked_by_size_and_keep_their_serials(tmp_path):
    with closing(SqliteStore(tmp_path / "old.db")) as store:
        for story, articles in (("big", 9), ("small", 2)):
            place(store, story, article(story))
            aggregate(store, story, articles=articles)
        saved = store.saved_stories(0, 9)
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(
            "DROP INDEX listings_by_size; ALTER TABLE listings DROP COLUMN articles;"
            " PRAGMA user_version = 2;"
        )
    with closing(SqliteStore(tmp_path / "old.db")) as store:
        assert [story.id for story in store.stories("biggest", 9)] == ["big", "small"]
        assert store.saved_stories(0, 9) == saved
