import json

import pytest

from newsloom.export import table_of
from newsloom.pipeline.intake import import_files
from newsloom.tables import write_table
from tests.feed_server import item
from tests.network_server import (
    hn_hit,
    reddit_listing,
    reddit_thing,
    sky_view,
    status,
    tweet,
    tweet_id,
    vk_item,
)

TELEGRAM = {"id": 1, "type": "message", "text": "A fine day", "date_unixtime": "1700000000"}
ANSWERS = [
    status(1),
    {"feed": [{"post": sky_view(2), "reason": {"by": {"did": "did:plc:bo"}}}]},
    {"hits": [hn_hit(3)]},
    reddit_listing(reddit_thing(4), reddit_thing(7, kind="t1")),
    {"data": [tweet(5)]},
    {"response": {"items": [vk_item(6)]}},
    {"id": 9, "type": "public_channel", "messages": [TELEGRAM]},
]


@pytest.fixture
def take(store, tmp_path):
    def take(*values):
        path = tmp_path / "saved.jsonl"
        path.write_text("".join(json.dumps(value) + "\n" for value in values))
        return import_files([path], store)

    return take


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_export_of_collected_items_adds_nothing(store, take, poll, tmp_path, format):
    assert take(*ANSWERS).new + poll(item("An entry with no link", guid="17")) == 10
    paths = [tmp_path / f"{what}.{format}" for what in ("articles", "posts")]
    for path in paths:
        columns, rows = table_of(path.stem, store)
        with path.open("wb") as out:
            write_table(rows, out, format, columns)
    done = import_files(paths, store)
    assert (done.new, done.known) == (0, 10)


@pytest.mark.parametrize(
    ("url", "own"),
    [
        ("https://toots.example/@ann/1", {"author": "@ann@toots.example"}),
        ("https://bsky.app/profile/did:plc:ann/post/k2", {"id": "k2"}),
        ("https://news.ycombinator.com/item?id=40000003", {"id": 40000003}),
        ("https://old.reddit.com/r/harbour/comments/p00004/a_fine_day/", {"id": "p00004"}),
        ("https://www.reddit.com/r/harbour/comments/p00004/a/p00007/", {"id": "t1_p00007"}),
        (f"https://twitter.com/Ann/status/{tweet_id(5)}?s=20", {"author": "ann"}),
        ("https://vk.com/wall-500_6", {"id": "-500_6"}),
    ],
)
def test_row_at_a_posts_address_is_that_post_unless_it_is_anothers(take, url, own):
    take(*ANSWERS)
    row = {"platform": "any", "url": url, "text": "A fine day"}
    assert take(row | own).new == 0
    assert take(row | {"id": 12, "author": "bo"}).new == 1
