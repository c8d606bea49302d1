import subprocess
import sys

import pytest

from tests.feed_server import FEED, FeedServer, Reply
from tests.news import WIRE_TEXT


@pytest.fixture
def site():
    with FeedServer() as site:
        site.publish("Ferry Marigold runs aground", WIRE_TEXT)
        yield site


def test_site_is_added_collected_once_and_removed(newsloom, site):
    assert newsloom("add", site.url()).out == f"Added The Loopback Times ({site.feed_url})\n"
    assert newsloom("add", site.feed_url).out.startswith("Already a source")
    assert site.feed_url in newsloom("status").out
    assert newsloom("collect").out == f"{site.feed_url}: 1 new article\n"
    assert newsloom("collect").out == f"{site.feed_url}: 0 new articles\n"
    assert newsloom("remove", site.url()).out == f"Removed {site.feed_url}\n"
    assert "no sources" in newsloom("collect").err
    (article,) = newsloom("export", "articles").rows
    assert "captain's logbook" in article["text"]
    assert article["story"]


def test_address_that_is_no_feed_fails_the_command_but_not_the_others(newsloom, store, site):
    added = newsloom("add", site.url("/nothing"), site.feed_url, status=1)
    assert "/nothing" in added.err
    assert [source.url for source in store.sources()] == [site.feed_url]


def test_collect_fails_when_every_source_does_and_status_says_why(newsloom, site):
    newsloom("add", site.feed_url)
    site.routes[FEED] = Reply(status=404)
    assert "404" in newsloom("collect", status=1).err
    assert "404" in newsloom("status").out


def test_key_is_never_shown_and_the_source_is_removed_by_what_is(newsloom, store, site):
    shown = newsloom("add", f"{site.feed_url}?api_key=hunter22").out + newsloom("status").out
    assert "hunter22" not in shown + newsloom("collect").out + newsloom("export", "articles").out
    newsloom("remove", shown.split()[-1])
    assert store.sources() == []


@pytest.mark.parametrize("address", ["nonsense", "https://other.example/feed"])
def test_removing_what_is_no_source_removes_nothing(newsloom, store, site, address):
    newsloom("add", site.feed_url)
    assert "is not a source" in newsloom("remove", address, status=1).err
    assert len(store.sources()) == 1


def test_of_two_sources_that_look_alike_the_one_named_is_removed(newsloom, store, site):
    first, second = (f"{site.feed_url}?api_key=hunter2{digit}" for digit in "12")
    newsloom("add", first, second)
    assert "2 sources" in newsloom("remove", f"{site.feed_url}?api_key=***", status=1).err
    newsloom("remove", second)
    assert [source.url for source in store.sources()] == [first]


def test_sources_are_listed_with_their_health_and_move_as_opml(newsloom, site, tmp_path):
    newsloom("add", site.feed_url)
    assert newsloom("sources").out == f"{site.name} ({site.feed_url})\n  Not checked yet.\n"
    (opml := tmp_path / "list.opml").write_text(newsloom("sources", "--opml").out)
    newsloom("remove", site.feed_url)
    assert newsloom("add", opml).out == "list.opml: 1 new source, 0 already known, 0 refused.\n"
    assert site.feed_url in newsloom("sources").out


def test_starter_pack_is_added_and_nothing_at_all_is_an_error(newsloom, store):
    assert "--starter" in newsloom("add", status=1).err
    added = newsloom("add", "--starter")
    assert f"{len(store.sources())} new sources" in added.out


@pytest.mark.parametrize("command", [["sources"], ["remove", "r/harbour"]])
def test_mistyped_home_is_not_taken_for_an_empty_desk(newsloom, tmp_path, command):
    assert "no desk" in newsloom(*command, "--home", tmp_path / "typo", status=1).err
    assert not (tmp_path / "typo").exists()


def test_listing_sources_loads_no_http_client_or_numeric_library():
    code = "import sys; from newsloom.collect import health_of, network_lines; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"aiohttp", "chardet", "feedparser", "numpy", "trafilatura"} & set(loaded)


@pytest.mark.parametrize("name", ["feeds.opml", "export.xml", "./feeds", "/no/such/feeds.txt"])
def test_missing_file_is_not_taken_for_a_site(newsloom, name):
    assert f"There is no file {name}." in newsloom("add", name, status=1).err
