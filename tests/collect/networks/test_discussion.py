import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from newsloom.collect import (
    add_source,
    collect_forever,
    collect_once,
    follow_up_once,
    network_lines,
)
from newsloom.identity import article_id
from newsloom.records import Moment, Source
from newsloom.settings import CollectSettings
from newsloom.store.shelves import article_aliases
from tests.desk import analyse, post, story_of
from tests.feed_server import eventually
from tests.network_server import RECENTLY, hn_hit, reply, status

FERRY = "https://news.example/ferry"


@pytest.fixture
def settings(server):
    server.routes["/hn/search"] = {"hits": []}
    return server.settings(hackernews={"lookups": True})


def test_no_network_is_on_by_default(store):
    lines = network_lines(store, CollectSettings(), datetime.now(UTC))
    assert [line.is_on for line in lines.values()] == [False] * 6


def test_desk_with_no_network_turned_on_asks_nobody(store, server, rise, resolved_hosts):
    rise()
    assert follow_up_once(store, server.settings()) == {}
    assert (server.calls, resolved_hosts) == ([], [])


@pytest.mark.parametrize(("choice", "asked"), [({}, 1), ({"lookups": False}, 0)])
def test_source_turns_its_network_on_unless_told_not_to(store, server, rise, choice, asked):
    server.routes["/hn/*"] = {"hits": []}
    settings = server.settings(hackernews=choice)
    add_source(store, "https://news.ycombinator.com/", settings)
    rise()
    follow_up_once(store, settings)
    assert len(server.calls_to("/search")) == asked


@pytest.mark.parametrize(
    "fields",
    [
        {"url": "http://127.0.0.1:9/ferry"},
        {"url": "https://wiki.example/ferry"},
        {"url": "https://unknown.example/ferry"},
        {"url": "https://ann:sesame@news.example/ferry"},
        {"url": f"{FERRY}?token=sesame"},
        {"source": "https://news.example/feed?key=***"},
        {"source": "https://news.example/members.xml"},
    ],
)
def test_private_address_is_never_sent(store, server, rise, follow_up, line, fields):
    store.save_source(Source(url="https://ann:sesame@news.example/members.xml"))
    story = rise(**fields)
    follow_up()
    assert (server.calls, line(story, "Hacker News").state) == ([], "unavailable")


def test_address_is_sent_without_what_tracks_the_reader(server, rise, follow_up):
    rise(f"{FERRY}?utm_source=desk&id=7#top")
    follow_up()
    assert [call.query["query"] for call in server.calls] == [f"{FERRY}?id=7"]


@pytest.mark.parametrize(
    "fields", [{"imported": True}, {"published": Moment(RECENTLY - timedelta(days=9))}]
)
def test_archive_or_old_news_is_not_looked_up(server, rise, follow_up, line, fields):
    story = rise(**fields)
    follow_up()
    assert (server.calls, line(story, "Hacker News").state) == ([], "not looked up")


def test_lookups_grow_rarer_and_end(rise, follow_up):
    rise()
    minutes = [0, 10, 16, 40, 47, 100, 108, 3000]
    assert [at for at in minutes if follow_up(minutes=at)] == [0, 16, 47, 108]


def test_outage_is_not_shown_as_no_posts_and_is_met_once(server, rise, follow_up, line):
    stories = [rise(), rise("https://news.example/rates", "Central bank raises interest rates")]
    follow_up()
    assert line(stories[0], "Hacker News").line == "Found no posts under a minute ago."
    server.routes["/hn/search"] = lambda _: reply({}, 503)
    server.calls.clear()
    follow_up(minutes=20)
    assert [line(story, "Hacker News").state for story in stories] == ["unavailable"] * 2
    assert len(server.calls) == 1


def test_serving_desk_looks_up_by_itself(store, server, settings, rise, posts):
    server.routes["/hn/search"] = {"hits": [hn_hit(1, "Aground", FERRY)]}
    rise()
    stop = threading.Event()
    collector = threading.Thread(target=collect_forever, args=[store, settings, stop])
    collector.start()
    try:
        eventually(posts)
    finally:
        stop.set()
        collector.join()
    assert posts()[0].source == "Hacker News lookup"


def test_post_that_links_to_a_changed_slug_reaches_the_story(store, rise):
    story = rise()
    article_aliases(store).put(article_id(f"{FERRY}-aground"), article_id(FERRY))
    analyse(store, linking := post("Goodness me", links=(f"{FERRY}-aground",)))
    assert story_of(store, linking) == story


def test_reaction_follows_an_edit_and_a_deletion(store, site, server, follow_up):
    def reaction():
        analyse(store)
        (story,) = store.all_stories()
        return story.posts, story.reaction.positive, story.reaction.negative

    text = "The harbour bridge reopened on Monday. Repairs had closed it for two years."
    link = site.url(
        site.publish("Harbour bridge reopens", text, published=format_datetime(RECENTLY))
    )
    held = [status(n, "Wonderful, I love this so much!", link, by=f"fan{n}") for n in (3, 2, 1)]
    server.routes |= {
        "/api/v2/instance": {"domain": "toots.example", "version": "4.5.0"},
        "/api/v1/timelines/tag/bridge": held,
        "/api/v1/statuses": held,
        "/api/v1/statuses/*": lambda _: reply({"error": "Record not found"}, 404),
    }
    for address in (site.feed_url, f"{server.url}/tags/bridge"):
        add_source(store, address, server.settings())
    collect_once(store, server.settings())
    assert reaction() == (3, 3, 0)

    edited = datetime.now(UTC).isoformat()
    held[0] = status(3, "Awful, I hate this disgusting mess.", link, by="fan3", edited_at=edited)
    follow_up(hours=2)
    assert reaction() == (3, 2, 1)

    del held[0]
    follow_up(hours=5)
    assert reaction() == (2, 2, 0)
    assert not any(str(site.port) in str(call.query) for call in server.calls)
