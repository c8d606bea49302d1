from datetime import UTC, datetime, timedelta

import pytest

from newsloom.collect import SourceError, add_source, collect_once, health_of
from tests.network_server import NetworkServer, reply, status

FERRY = "https://news.example/ferry"
NOT_FOUND = {"error": "Record not found"}


@pytest.fixture
def statuses(server):
    """The server's posts, oldest first."""
    held = []

    def timeline(call):
        before = int(call.query.get("max_id", 10**15))
        return [one for one in reversed(held) if int(one["id"]) < before][
            : int(call.query["limit"])
        ]

    def single(call):
        found = [one for one in held if call.path.endswith(one["id"])]
        return found[0] if found else reply(NOT_FOUND, 404)

    server.routes |= {
        "/api/v2/instance": {"domain": "toots.example", "version": "4.5.0"},
        "/api/v1/accounts/lookup": {"id": "7", "acct": "ann"},
        "/api/v1/accounts/7/statuses": timeline,
        "/api/v1/timelines/tag/ferry": timeline,
        "/api/v1/trends/links": [],
        "/api/v1/statuses": lambda call: [s for s in held if s["id"] in call.query.getall("id[]")],
        "/api/v1/statuses/*": single,
    }
    return held


@pytest.fixture
def following(store, server, settings, statuses, poll):
    statuses.append(status(0))
    add_source(store, f"{server.url}/@ann", settings)
    assert poll().new == 1


def test_account_is_one_source_by_its_url_and_by_its_handle(store, server, settings, statuses):
    first = add_source(store, f"{server.url}/@ann", settings)
    again = add_source(store, "@ann@toots.example", settings)
    assert (first.new, again.new) == (True, False)
    assert first.source.title == f"@ann@{server.url.removeprefix('http://')} on Mastodon"


def test_run_longer_than_a_poll_is_finished_after_a_restart(following, statuses, poll, posts):
    statuses += map(status, range(1, 451))
    assert poll().new == 400
    statuses.append(status(451))
    assert [poll().new, poll().new, poll().new] == [50, 1, 0]
    assert len(posts()) == 452


def test_post_that_comes_by_account_and_by_tag_is_one(following, store, server, settings, posts):
    add_source(store, f"{server.url}/tags/Ferry", settings)
    assert [outcome.new for outcome in collect_once(store, settings)] == [0, 0]
    assert len(posts()) == 1


def test_used_up_limit_rests_every_use_of_the_server(following, server, poll, follow_up):
    reset = (datetime.now(UTC) + timedelta(minutes=4)).isoformat()
    server.routes["/api/v1/accounts/7/statuses"] = lambda _: reply(
        [], X_RateLimit_Remaining=0, X_RateLimit_Reset=reset
    )
    assert poll().error is None
    server.calls.clear()
    source = poll().source
    follow_up(hours=2)
    assert server.calls == []
    assert (health_of(source, datetime.now(UTC)).state, source.failures) == ("resting", 0)


def test_closed_timeline_that_answers_with_nothing_is_an_error(store, server, settings, statuses):
    closed = {"hashtag_feeds": {"local": "authenticated", "remote": "disabled"}}
    server.routes["/api/v2/instance"]["configuration"] = {"timelines_access": closed}
    with pytest.raises(SourceError, match="closed this timeline"):
        add_source(store, f"{server.url}/tags/ferry", settings)


def test_token_goes_to_its_own_server_alone_and_follows_no_redirect(store, server, statuses):
    settings = server.settings(mastodon={"token": "sesame"})
    with NetworkServer() as other:
        other.routes |= server.routes
        add_source(store, f"{other.url}/@ann", settings)
        server.routes["/api/v1/accounts/lookup"] = lambda _: reply({}, 302, Location=other.url)
        with pytest.raises(SourceError, match="302"):
            add_source(store, f"{server.url}/@ann", settings)
    assert {call.headers.get("Authorization") for call in other.calls} == {None}
    assert {call.headers.get("Authorization") for call in server.calls} == {"Bearer sesame"}


def test_token_that_an_error_repeats_is_masked(store, server):
    server.routes["/api/v2/search"] = lambda _: reply({"error": "sesame is revoked"}, 401)
    with pytest.raises(SourceError, match=r"\*\*\* is revoked.*Check the key"):
        add_source(store, "mastodon:ferry news", server.settings(mastodon={"token": "sesame"}))


@pytest.mark.parametrize("is_old", [False, True])
def test_recheck_follows_edits_and_deletions(
    following, server, statuses, poll, follow_up, posts, is_old
):
    statuses.append(status(1))
    poll()
    if is_old:
        del server.routes["/api/v1/statuses"]
    statuses[:] = [status(1, "A wet day", edited_at="2026-05-01T10:00:00Z", favourites_count=3)]
    follow_up(minutes=30)
    assert len(posts()) == 2
    follow_up(hours=2)
    assert [(post.text, post.counts) for post in posts()] == [("A wet day", {"likes": 3})]


@pytest.mark.parametrize(
    "answer",
    [("<h1>Parked</h1>", 404), (NOT_FOUND, 404), ({"error": "Log in"}, 401), ({}, 503), ([], 200)],
)
def test_server_that_is_closed_or_gone_deletes_nothing(following, server, follow_up, posts, answer):
    server.routes = {"/*": lambda _: reply(*answer)}
    follow_up(hours=2)
    assert server.calls_to("/statuses")[-1].query.getall("id[]") == [status(0)["id"]]
    assert len(posts()) == 1


def test_link_that_does_not_trend_is_unavailable_and_untold(
    following, server, rise, follow_up, line
):
    story = rise()
    follow_up()
    assert line(story, "Mastodon").state == "unavailable"
    assert "only while it trends" in line(story, "Mastodon").line
    assert not any("ferry" in str(call.query) for call in server.calls)


def test_trending_link_gives_its_posts_and_their_replies(following, server, rise, follow_up, posts):
    root = status(5, "Oh no", FERRY, replies_count=1)
    answer = status(6, "Indeed", by="bo", in_reply_to_id=root["id"])
    server.routes |= {
        "/api/v1/trends/links": [{"url": f"{FERRY}/"}],
        "/api/v1/timelines/link": [root],
        f"/api/v1/statuses/{root['id']}/context": {"ancestors": [], "descendants": [answer]},
    }
    rise()
    assert follow_up()["Mastodon"][0].found == 2
    assert posts()[-1].reply_to == root["url"]
