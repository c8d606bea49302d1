import gzip

import pytest

from tests.network_server import tweet, tweet_id


def test_articles_and_posts_are_analysed_by_the_time_that_import_returns(newsloom, articles, posts):
    imported = newsloom("import", posts, articles)
    assert imported.out == "Articles and posts: 15 new, 0 already known, 0 refused.\n"
    assert "12 articles and 3 posts in 3 stories" in imported.err
    counts = {"articles": 12, "posts": 3, "stories": 3, "pending": 0, "failed": 0, "sources": 0}
    assert newsloom("status", "--json").rows[0].items() >= counts.items()
    assert sorted(story["posts"] for story in newsloom("export", "stories").rows) == [0, 1, 2]


def test_importing_twice_adds_nothing(newsloom, articles, posts):
    newsloom("import", articles, posts)
    before = [newsloom("export", what).out for what in ("articles", "posts", "stories")]
    assert "0 new, 15 already known" in newsloom("import", articles, posts).out
    assert [newsloom("export", what).out for what in ("articles", "posts", "stories")] == before


def test_bad_row_is_reported_with_file_and_line_and_the_rest_goes_in(newsloom, tmp_path):
    file = tmp_path / "news.jsonl"
    file.write_text(
        '{"title": "Bridge opens"}\n{"title": \n{"title": ""}\n{"title": "Dam holds"}\n'
    )
    imported = newsloom("import", file)
    assert "2 new, 0 already known, 2 refused" in imported.out
    broken, empty, _ = imported.err.splitlines()
    assert "news.jsonl:2" in broken
    assert "news.jsonl:3" in empty


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("missing.csv", None),
        ("no-text.csv", b"colour,weight\nred,3\n"),
        ("no-usable-row.jsonl", b'{"title": ""}\n'),
        ("binary.csv", bytes(range(256)) * 9),
        ("cut.csv.gz", gzip.compress("\n".join(["title", *map(hex, range(9000))]).encode())[:-99]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file_changes_nothing_even_after_a_good_one(
    newsloom, store, tmp_path, articles, name, content
):
    if content:
        (tmp_path / name).write_bytes(content)
    refused = newsloom("import", articles, tmp_path / name, status=1)
    assert name in refused.err.splitlines()[-1]
    assert store.counts().articles == 0


def test_options_settle_what_the_columns_leave_open(newsloom, tmp_path):
    file = tmp_path / "odd.csv"
    file.write_text("msg,date\nWhat a lovely day,01/02/2024 12:00\n")
    assert "--column text=" in newsloom("import", file, "--column", "msg", status=1).err
    options = ["--column", "text=msg", "--date-order", "dmy", "--timezone", "Europe/Berlin"]
    newsloom("import", file, "--as", "posts", *options)
    (row,) = newsloom("export", "posts").rows
    assert (row["text"], row["published"]) == ("What a lovely day", "2024-02-01T11:00+00:00")


def test_odd_text_and_dates_fail_no_stage(newsloom, store, table):
    odd = ["half an emoji \ud83d", "a \0 byte", "ß" * 30_000, "http://[", "🙂"]
    dates = ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "1970-01-01", "1600-01-01", None]
    rows = [{"text": text, "url": text, "date": date} for text in odd for date in dates]
    for kind in ("articles", "posts"):
        newsloom("import", table("odd.jsonl", rows), "--as", kind)
        assert len(newsloom("export", kind).rows) >= len(odd)
    assert (store.counts().pending, store.counts().failed) == (0, 0)


def test_missing_model_is_named_and_the_rows_wait_for_it(
    newsloom, store, monkeypatch, tmp_path, articles
):
    with monkeypatch.context() as patch:
        patch.setenv("NEWSLOOM_STORIES__ENCODER", str(tmp_path))
        assert f"model folder {tmp_path}" in newsloom("import", articles, status=1).err
    assert (store.counts().pending, store.counts().failed) == (12, 0)
    assert "in 3 stories" in newsloom("import", articles).err


def test_file_of_delete_notices_alone_deletes_its_posts(newsloom, table):
    newsloom("import", table("posts.jsonl", [tweet(1), tweet(2)]))
    notices = table("notices.jsonl", [{"delete": {"status": {"id_str": tweet_id(1)}}}])
    assert "1 stored post deleted" in newsloom("import", notices).out
    assert [row["external_id"] for row in newsloom("export", "posts").rows] == [tweet_id(2)]
    assert "notices.jsonl holds only posts" in newsloom("import", notices, status=1).err
