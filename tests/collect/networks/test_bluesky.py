import json
import time

import pytest

from newsloom.collect import SourceError, add_source, collect_once
from tests.network_server import reply, sky_uri, sky_view

FEED = "/xrpc/app.bsky.feed"
LOGIN = {"handle": "desk.sky.example", "app_password": "open-sesame"}
FERRY = "https://news.example/ferry"


@pytest.fixture
def views(server):
    held = []

    def feed(call):
        # PageFetcher may be short although more follow.
        start = int(call.query.get("cursor", 0))
        page = {"feed": [{"post": view} for view in held[::-1][start : start + 30]]}
        return page | ({"cursor": str(start + 30)} if start + 30 < len(held) else {})

    server.routes |= {
        "/xrpc/com.atproto.identity.resolveHandle": {"did": "did:plc:ann"},
        f"{FEED}.getAuthorFeed": feed,
        f"{FEED}.getListFeed": feed,
        f"{FEED}.searchPosts": lambda _: reply("<h1>Forbidden</h1>", 403),
        f"{FEED}.getPosts": lambda c: {
            "posts": [v for v in held if v["uri"] in c.query.getall("uris")]
        },
        f"{FEED}.getPostThread": lambda _: reply({"error": "NotFound"}, 400),
    }
    return held


@pytest.fixture
def following(store, settings, views, poll):
    views.append(sky_view(0))
    add_source(store, "@ann.sky.example", settings)
    assert poll().new == 1


def test_account_is_followed_by_its_did_through_short_pages(following, server, views, poll):
    views += map(sky_view, range(1, 76))
    assert poll().new == 75
    assert {call.query["actor"] for call in server.calls_to("getAuthorFeed")} == {"did:plc:ann"}


def test_list_is_named_by_its_owners_did(store, server, settings, views):
    add_source(store, "https://bsky.app/profile/ann.sky.example/lists/3kdesk", settings)
    asked = server.calls_to("getListFeed")[0].query["list"]
    assert asked == "at://did:plc:ann/app.bsky.graph.list/3kdesk"


def test_failure_between_pages_keeps_the_place(following, server, views, poll, posts):
    views += map(sky_view, range(1, 76))
    path = f"{FEED}.getAuthorFeed"
    feed = server.routes[path]
    server.routes[path] = lambda call: reply({}, 502) if "cursor" in call.query else feed(call)
    failed = poll()
    assert (failed.new, "502" in failed.error) == (30, True)
    server.routes[path] = feed
    server.calls.clear()
    assert (poll().new, server.calls[0].query["cursor"], len(posts())) == (45, "30", 76)


def test_throttling_rests_the_source_until_the_reset(following, server, poll):
    reset = int(time.time()) + 200
    server.routes[f"{FEED}.getAuthorFeed"] = lambda _: reply(
        {"error": "RateLimitExceeded"}, 429, RateLimit_Remaining=0, RateLimit_Reset=reset
    )
    assert poll().source.rests_until.timestamp() == pytest.approx(reset, abs=5)


def test_refused_anonymous_search_is_unavailable(following, rise, follow_up, line):
    story = rise()
    follow_up()
    assert line(story, "Bluesky").state == "unavailable"
    assert "app_password" in line(story, "Bluesky").line


def test_expired_session_is_renewed_without_the_password(store, server, views):
    sessions = "/pds/xrpc/com.atproto.server"
    server.routes |= {
        f"{sessions}.createSession": {"accessJwt": "old", "refreshJwt": "renew"},
        f"{sessions}.refreshSession": {"accessJwt": "new", "refreshJwt": "renew"},
        f"/pds{FEED}.searchPosts": lambda call: (
            {"posts": [sky_view(1)]}
            if call.headers["Authorization"] == "Bearer new"
            else reply({"error": "ExpiredToken"}, 400)
        ),
    }
    settings = server.settings(bluesky=LOGIN)
    add_source(store, "https://bsky.app/search?q=ferry", settings)
    add_source(store, "bluesky:#ferry", settings)
    server.calls.clear()
    assert sum(outcome.new for outcome in collect_once(store, settings)) == 1
    (login,), (renewal,) = server.calls_to("createSession"), server.calls_to("refreshSession")
    assert json.loads(login.body)["password"] == "open-sesame"
    assert renewal.headers["Authorization"] == "Bearer renew"


def test_refused_login_does_not_show_the_password(store, server):
    server.routes["/pds/*"] = lambda call: reply({"message": call.body.decode()}, 401)
    with pytest.raises(SourceError, match="Check `handle`") as error:
        add_source(store, "bluesky:ferry", server.settings(bluesky=LOGIN))
    assert "sesame" not in str(error.value)


def test_lookup_drops_loose_matches_and_walks_the_thread(following, server, rise, follow_up, posts):
    root, answer = sky_view(1, "Oh no", FERRY, replyCount=2), sky_view(3, "Indeed", by="bo")
    answer["record"]["reply"] = {"parent": {"uri": root["uri"]}}
    replies = [{"notFound": True, "uri": sky_uri(9)}, {"post": answer}]
    server.routes |= {
        f"{FEED}.searchPosts": {"posts": [root, sky_view(2, "Other", f"{FERRY}-timetable")]},
        f"{FEED}.getPostThread": {"thread": {"post": root, "replies": replies}},
    }
    rise()
    follow_up()
    assert [post.text for post in posts()] == ["A fine day", "Oh no", "Indeed"]


def test_post_is_deleted_only_when_its_thread_says_so(following, server, views, follow_up, posts):
    views.clear()
    gone = server.routes[f"{FEED}.getPostThread"]
    server.routes[f"{FEED}.getPostThread"] = lambda _: reply({}, 500)
    follow_up(hours=2)
    assert len(posts()) == 1
    server.routes[f"{FEED}.getPostThread"] = gone
    follow_up(hours=4)
    assert posts() == []


def test_deleted_post_that_a_cache_still_shows_stays_deleted(following, views, follow_up, poll):
    views.clear()
    follow_up(hours=2)
    views.append(sky_view(0))
    assert poll().new == 0
