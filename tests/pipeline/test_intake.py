import gzip
import json

import pytest

from newsloom.errors import NewsloomError
from newsloom.pipeline.intake import import_files
from tests.feed_server import FeedServer, item, json_feed, page, rss, sitemap, sitemap_index

LINK = "https://daily.example/pier"
TEXT = "The pier reopened on Monday. Engineers replaced its planks and tested them with sandbags."
COOKIES = "We use cookies and need your consent. Open the privacy settings to change your choice."
PAGE = page("Pier", TEXT).replace(
    "<head>",
    f'<head><link rel="canonical" href="{LINK}">'
    '<meta property="article:published_time" content="2026-05-01T14:30:00+02:00">',
)


def record(body, url=LINK, status=200, content_type="text/html"):
    http = f"HTTP/1.1 {status} OK\r\nContent-Type: {content_type}\r\n\r\n{body}"
    return (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Length: {len(http)}\r\n\r\n{http}\r\n\r\n"
    )


@pytest.fixture
def saved(tmp_path):
    def write(content, name="saved.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def stored(store):
    return store.articles(list(store.item_ids("article")))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "content",
    [
        pytest.param(f"\ufeff<!-- <html> -->{rss(item('Pier', link=LINK))}", id="RSS"),
        pytest.param(json_feed({"title": "Pier", "url": LINK}), id="JSON Feed"),
        pytest.param(sitemap({LINK: "Pier"}), id="sitemap"),
        pytest.param(PAGE, id="page"),
        pytest.param(record(PAGE, status=404) + record(page("Pier", TEXT)), id="WARC"),
        pytest.param(json.dumps({"title": "Pier", "url": LINK, "text": "<html> x"}), id="table"),
    ],
)
def test_format_is_recognised_by_content_and_imported_once(store, saved, content, pack):
    file = saved(pack(content.encode()))
    first, second = import_files([file], store), import_files([file], store)
    assert (first.new, second.new, second.known) == (1, 0, 1)
    (article,) = stored(store)
    assert (article.title, article.url, article.source) == ("Pier", LINK, file.name)
    assert article.imported


def test_saved_page_has_its_text_and_exact_time(store, saved):
    steps = []
    import_files([saved(PAGE)], store, lambda *step: steps.append(step))
    (article,) = stored(store)
    assert (article.text, article.teaser, article.publisher) == (TEXT, False, "daily.example")
    assert article.published.isoformat() == "2026-05-01T12:30:00+00:00"
    assert steps == [("Reading saved.csv", 1), ("Storing", 1)]


def test_saved_paywall_is_a_teaser_and_a_saved_consent_page_is_refused(store, saved):
    described = '<head><meta name="description" content="The pier is open.">'
    paid = PAGE.replace("<head>", described).replace("sandbags.", "Subscribe to continue.")
    done = import_files([saved(paid), saved(page("Your cookies", COOKIES), "wall.html")], store)
    assert [(each.text, each.teaser) for each in stored(store)] == [("The pier is open.", True)]
    assert done.refused == 1


def test_same_guid_in_two_saved_feeds_is_two_articles(store, saved):
    files = [saved(rss(item(title, guid="1")), title) for title in ("Pier", "Quay")]
    assert import_files(files, store).new == 2


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_archive_that_breaks_off_gives_the_pages_before_the_break(store, saved, pack):
    noise = " ".join(map(str, range(60_000)))
    archive = pack(record(PAGE).encode()) + pack(record(noise, f"{LINK}2").encode())[:-50]
    refusals = []
    assert import_files([saved(archive)], store, on_refusal=refusals.append).new == 1
    assert [(each.line, "cut short" in each.reason) for each in refusals] == [(2, True)]


def test_nothing_is_fetched(store, saved):
    with FeedServer() as site:
        import_files([saved(rss(item("Pier", link=site.url("/pier"))))], store)
        with pytest.raises(NewsloomError, match="newsloom add"):
            import_files([saved(f'<opml><outline xmlUrl="{site.feed_url}"/></opml>')], store)
    assert (site.requests, store.sources(), stored(store)[0].teaser) == ([], [], True)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (rss(), "no entry"),
        (sitemap_index(LINK), "only names other sitemaps"),
        (record("x", content_type="image/png"), "no HTML page"),
    ],
)
def test_file_without_items_says_so_and_changes_nothing(store, saved, content, problem):
    with pytest.raises(NewsloomError, match=f"bad.xml: .*{problem}"):
        import_files([saved(PAGE), saved(content, "bad.xml")], store)
    assert stored(store) == []


def test_archive_with_a_wrong_length_prints_nothing_by_itself(store, saved, capsys):
    overlong = record(PAGE).removesuffix("\r\n\r\n") + "left over\r\n\r\n"
    assert import_files([saved(overlong)], store).new == 1
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("together", [True, False])
def test_saved_page_completes_its_teaser_and_a_table_row_does_not(store, tmp_path, together):
    files = {
        "feed.xml": rss(item("Pier", link=LINK, description="It reopened", pubDate="2026-05-01")),
        "rows.csv": f"title,url,text\nPier,{LINK},{'A longer summary. ' * 9}",
        "pier.html": PAGE,
    }
    paths = [tmp_path / name for name in files]
    for path in paths:
        path.write_text(files[path.name])
    batches = [paths] if together else [[path] for path in paths]
    assert sum(import_files(batch, store).completed for batch in batches) == 1
    (stored,) = store.articles(list(store.item_ids("article")))
    assert (stored.text, stored.teaser) == (TEXT, False)
