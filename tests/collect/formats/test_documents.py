import gzip

import pytest

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.documents import parse_listing
from newsloom.collect.formats.opml import parse_opml
from tests.feed_server import json_feed, sitemap

URL = "https://daily.example/all"


def test_json_feed_is_read_whatever_its_fields_hold():
    whole = {"id": 7, "url": "/pier", "title": "Pier \ud83d", "content_html": "<p>Open &amp; dry"}
    odd = {"id": None, "url": "javascript:x", "title": [], "content_text": "a <b", "summary": {}}
    feed = json_feed(whole | {"date_modified": "2026-05-01T14:00:00+02:00"}, odd, None, {})
    first, second = parse_listing(feed.encode(), URL).entries
    assert (first.guid, first.title, first.text) == ("7", "Pier", "Open & dry")
    assert (first.link, first.published.at.hour) == ("https://daily.example/pier", 12)
    assert (second.link, second.title, second.text) == (None, "", "a <b")


def test_sitemap_keeps_links_and_titles_that_are_badly_escaped():
    body = sitemap({"/a?id=1&page=2": "Fish & chips &eacute;", "/b": "<![CDATA[Q&A]]>"})
    assert [(each.link, each.title) for each in parse_listing(body.encode(), URL).entries] == [
        ("https://daily.example/a?id=1&page=2", "Fish & chips é"),
        ("https://daily.example/b", "Q&A"),
    ]


def test_empty_sitemap_is_valid():
    assert parse_listing(sitemap({}).encode(), URL).entries == ()


def test_index_names_its_latest_sitemap_first():
    days = (f"<sitemap><loc>/{d}</loc><lastmod>2026-05-0{d}</lastmod></sitemap>" for d in "132")
    index = parse_listing(f"<sitemapindex>{''.join(days)}</sitemapindex>".encode(), URL)
    assert [part[-1] for part in index.parts] == list("321")


def test_entities_are_expanded_in_no_format(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("classified")
    start = f'<!DOCTYPE x [<!ENTITY a "boom"><!ENTITY c SYSTEM "{secret.as_uri()}">]>'
    (entry,) = parse_listing((start + sitemap({"/a": "&a; &c;"})).encode(), URL).entries
    (source,) = parse_opml(f'{start}<opml><outline text="&a; &c;" xmlUrl="x"/></opml>'.encode())
    assert entry.title == source.title == "&a; &c;"


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (json_feed({"id": 1}).encode()[:-3], "cut short"),
        (json_feed().encode()[:-2] + b"[" * 100_000, "damaged"),
        (b"<urlset><url><loc>https://a.example/</loc></url></urlset>", "of no news"),
        (b"<urlset><url><lo", "damaged"),
        (gzip.compress(b" " * 11_000_000), "10 MB"),
        (gzip.compress(b"<urlset/>")[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_document_is_refused_with_the_reason(body, problem):
    with pytest.raises(SourceError, match=problem):
        parse_listing(body, URL)
