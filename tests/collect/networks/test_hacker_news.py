import pytest

from newsloom.collect import add_source
from tests.desk import analyse
from tests.network_server import hn_hit, reply, seconds_of

FERRY = "https://news.example/ferry"


@pytest.fixture
def hits(store, server, settings, poll):
    held = [hn_hit(0)]

    def search(call):
        latest = int(call.query.get("numericFilters", "<=9999999999").partition("<=")[2])
        found = [hit for hit in reversed(held) if hit["created_at_i"] <= latest][:1000]
        size = int(call.query["hitsPerPage"])
        return {"hits": found[:size], "nbPages": -(-len(found) // size)}

    server.routes["/hn/search_by_date"] = search
    add_source(store, "https://hn.algolia.com/?query=ferry", settings)
    assert poll().new == 1
    return held


def test_run_past_a_thousand_hits_with_tied_times_has_no_gap(hits, poll, posts):
    hits += [hn_hit(n, created_at_i=seconds_of(1 + n // 7)) for n in range(1, 1101)]
    poll()
    assert poll().source.cursor.page is None
    assert len(posts()) == 1101


def test_throttled_search_is_not_asked_again_before_its_time(hits, server, poll):
    server.routes["/hn/search_by_date"] = lambda _: reply("Slow down", 429, Retry_After=120)
    assert "429" in poll().error
    server.calls.clear()
    poll()
    assert server.calls == []


@pytest.mark.parametrize("answer", [{"hits": 3}, "<h1>Sign in to the hotel's network</h1>", []])
def test_answer_of_another_form_is_a_plain_error(hits, server, poll, answer):
    server.routes["/hn/search_by_date"] = lambda _: reply(answer)
    assert "answered" in poll().error


def test_submission_and_its_comments_reach_the_story(hits, store, server, rise, follow_up, line):
    def comment(number, parent, *children):
        text = {"text": "Poor <i>crew</i>", "parent_id": parent, "children": list(children)}
        return {"id": number, "author": f"u{number}", "created_at_i": seconds_of(9)} | text

    tree = comment(40_000_005, None, comment(11, 40_000_005, comment(12, 11)))
    server.routes |= {
        "/hn/search": {
            "hits": [hn_hit(5, "Aground", FERRY, num_comments=2), hn_hit(6, "No", f"{FERRY}2")]
        },
        "/hn/items/40000005": tree,
    }
    story = rise()
    follow_up()
    analyse(store)
    assert store.story(story).posts == 3
    assert line(story, "Hacker News").line == "Found 3 posts under a minute ago."


@pytest.mark.parametrize(
    ("item", "left"),
    [
        (None, ["A fine day"]),
        ({"id": 40_000_000, "deleted": True}, []),
        ({"id": 40_000_000, "dead": True, "title": "A fine day"}, []),
        ({"id": 40_000_000, "title": "A wet day"}, ["A wet day"]),
    ],
)
def test_recheck_believes_only_what_an_item_says(hits, server, follow_up, poll, posts, item, left):
    server.routes["/v0/item/40000000.json"] = item
    follow_up(hours=2)
    # The search index lags behind, and must not undo the change.
    poll()
    assert [post.text for post in posts()] == left
