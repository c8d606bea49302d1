"""The files that the manual's examples take a reader to have, made from the demo's sample."""

import gzip
import json
from io import BytesIO

import openpyxl
import polars as pl
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from tests.feed_server import page
from tests.manual.pages import ROOT
from tests.network_server import tweet
from tests.news import WIRE_TEXT
from tests.opinions import examples

_SAMPLE = ROOT / "src/newsloom/sample"
_MOODS = {
    "😡": "What a disgrace, late again",
    "😍": "Such a lovely view",
    "😂": "Too funny for words",
}
# The post whose deletion docs/networks.md imports.
_DELETED = "1234567890123456789"


def write_belongings(folder):
    articles = pl.read_ndjson(_SAMPLE / "articles.jsonl", infer_schema_length=None).head(24)
    posts = pl.read_ndjson(_SAMPLE / "posts.jsonl", infer_schema_length=None).head(40)
    posts = posts.with_columns(pl.col("links").list.join(" "))
    tones = _tones(seed=0)
    tables = {
        "articles.csv": articles,
        "news.csv": articles,
        "posts.csv": posts,
        "new.csv": posts,
        "labelled.csv": tones,
        "held-out.csv": _tones(seed=1),
    }
    for name, table in tables.items():
        table.write_csv(folder / name)
    _write_workbook(folder / "posts.xlsx", posts)
    _write_workbook(folder / "labelled.xlsx", tones.rename({"text": "msg"}))
    moody = [f"{words} {text} {emoji}" for emoji, words in _MOODS.items() for text in posts["text"]]
    pl.DataFrame({"text": moody}).write_ndjson(folder / "posts.jsonl")
    _write_saved_files(folder)


def _tones(seed):
    rows = examples(seed, {"negative": 40, "neutral": 40, "positive": 40})
    return pl.DataFrame([{"text": row.passage.text, "label": row.label} for row in rows])


def _write_workbook(file, table):
    workbook = openpyxl.Workbook()
    for row in [table.columns, *table.rows()]:
        workbook.active.append(row)
    workbook.save(file)


def _write_saved_files(folder):
    html = page("Ferry Marigold runs aground", WIRE_TEXT).encode()
    (folder / "saved.html").write_bytes(html)
    with (folder / "crawl.warc.gz").open("wb") as file:
        archive = WARCWriter(file)
        headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
        url = "https://news.example/ferry"
        archive.write_record(
            archive.create_warc_record(
                url, "response", BytesIO(html), len(html), http_headers=headers
            )
        )
    (folder / "tweets.jsonl.gz").write_bytes(
        gzip.compress(
            json.dumps(
                {"data": [tweet(1, id=_DELETED, edit_history_tweet_ids=[_DELETED])]}
            ).encode()
        )
    )
    message = {"id": 1, "type": "message", "date_unixtime": "1616432213", "text": "Hello"}
    channel = {"type": "public_channel", "id": 5, "name": "Harbour", "messages": [message]}
    (folder / "result.json").write_text(json.dumps(channel))
