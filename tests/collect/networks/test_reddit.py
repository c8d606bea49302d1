from html import escape

import pytest
from aiohttp import encode_basic_auth

from newsloom.collect import add_opml, add_source, collect_once
from newsloom.pipeline.intake import import_files
from tests.network_server import reddit_listing, reddit_thing, reply, time_of

KEYS = {"client_id": "desk", "client_secret": "sesame"}
FERRY = "https://news.example/ferry"


@pytest.fixture
def settings(server):
    return server.settings(reddit=KEYS)


@pytest.fixture
def things(store, server, settings, poll):
    held = [reddit_thing(0)]

    def newest(call):
        shown = held[::-1][:250]
        names = [thing["data"]["name"] for thing in shown]
        start = names.index(call.query["after"]) + 1 if "after" in call.query else 0
        after = names[start + 99] if start + 100 < len(shown) else None
        return reddit_listing(*shown[start : start + 100], after=after)

    server.routes |= {
        "/www/api/v1/access_token": {"access_token": "granted", "expires_in": 3600},
        "/oauth/r/harbour/new": newest,
    }
    add_source(store, "r/Harbour", settings)
    assert poll().new == 1
    return held


def atom(*numbers):
    content = escape(
        f'<div class="md"><p>Oh no</p></div> submitted by <a href="{FERRY}">[link]</a>'
    )
    entries = "".join(
        f"<entry><author><name>/u/ann</name></author><id>t3_p{n:05}</id><title>Aground</title>"
        f'<content type="html">{content}</content><published>{time_of(n).isoformat()}</published>'
        f'<link href="https://www.reddit.com/r/harbour/comments/p{n:05}/"/></entry>'
        for n in numbers
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'


def test_secret_goes_to_the_login_and_the_token_to_the_api(things, server):
    sent = {(call.path.split("/")[1], call.headers["Authorization"]) for call in server.calls}
    assert sent == {("www", encode_basic_auth("desk", "sesame")), ("oauth", "Bearer granted")}


@pytest.mark.parametrize(("written", "read", "is_gap"), [(230, 230, False), (300, 250, True)])
def test_listing_is_paged_and_its_end_is_a_gap(things, poll, written, read, is_gap):
    things += map(reddit_thing, range(1, written + 1))
    outcome = poll()
    assert (outcome.new, bool(outcome.source.last_gap)) == (read, is_gap)


def test_limit_in_seconds_from_now_is_shared_with_lookups(
    things, server, rise, poll, follow_up, line
):
    server.routes["/oauth/r/harbour/new"] = lambda _: reply(
        reddit_listing(), x_ratelimit_remaining="0.0", x_ratelimit_reset=300
    )
    story = rise()
    poll()
    follow_up()
    assert server.calls_to("/api/info") == []
    assert line(story, "Reddit").state == "unavailable"
    assert "rate limit" in line(story, "Reddit").line


def test_revoked_token_is_replaced_once(things, server, poll):
    answers = [reddit_listing(reddit_thing(1)), reply({"error": 401}, 401)]
    server.routes["/oauth/r/harbour/new"] = lambda _: answers.pop()
    assert poll().new == 1


def test_lookup_reads_nested_comments(things, server, rise, follow_up):
    post = reddit_thing(5, "Aground", FERRY, num_comments=2)
    inner = reddit_thing(7, "Indeed", kind="t1", parent_id="t1_p00006", replies="")
    more = {"kind": "more", "data": {"children": ["zz"]}}
    outer = reddit_thing(
        6, "Oh", kind="t1", parent_id="t3_p00005", replies=reddit_listing(inner, more)
    )
    server.routes["/oauth/api/info"] = reddit_listing(post)
    server.routes["/oauth/comments/p00005"] = [reddit_listing(post), reddit_listing(outer)]
    rise()
    assert follow_up()["Reddit"][0].found == 3


def test_removed_post_goes_and_an_unlisted_one_stays(things, server, poll, follow_up, posts):
    things.append(reddit_thing(1))
    poll()
    server.routes["/oauth/api/info"] = reddit_listing(reddit_thing(0, selftext="[removed]"))
    follow_up(hours=2)
    assert [post.external_id for post in posts()] == ["t3_p00001"]


def test_feed_gives_the_same_posts_without_keys(things, store, server, posts):
    server.routes["/www/r/harbour/new/.rss"] = lambda _: reply(atom(1, 0))
    assert collect_once(store, server.settings())[0].new == 1
    assert (posts()[1].text, posts()[1].links, posts()[1].author) == (
        "Aground\nOh no",
        (FERRY,),
        "ann",
    )


def test_feeds_take_turns_a_minute_apart(store, server):
    server.routes["/www/r/*"] = lambda _: reply(atom(1))
    feeds = "".join(f'<outline xmlUrl="https://www.reddit.com/r/{n}/.rss"/>' for n in ("aa", "bb"))
    add_opml(store, f"<opml><body>{feeds}</body></opml>".encode(), "list.opml")
    outcomes = collect_once(store, server.settings())
    assert len(server.calls) == 1
    assert sorted((bool(o.source.rests_until), o.source.failures) for o in outcomes) == [
        (False, 0),
        (True, 0),
    ]


def test_login_page_in_place_of_the_feed_is_an_error(store, server):
    server.routes["/www/r/*"] = lambda _: reply("<html><body>Log in</body></html>")
    add_source(store, "https://old.reddit.com/r/harbour/top/", server.settings())
    assert "login" in collect_once(store, server.settings())[0].error


def test_saved_feed_gives_the_posts_that_polling_does(things, store, posts, tmp_path):
    (tmp_path / "new.rss").write_text(atom(1, 0))
    done = import_files([tmp_path / "new.rss"], store)
    assert (done.new, done.known, done.kinds) == (1, 1, {"post"})
    assert (posts()[1].links, posts()[1].source) == ((FERRY,), "new.rss")
