import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import pytest

from newsloom.collect import SourceError, add_source, collect_once, follow_up_once, network_lines
from newsloom.collect.networks.spending import Spending
from tests.network_server import reply, tweet, tweet_id

SEARCH = "/x/2/tweets/search/recent"
ROOMY = {"token": "sesame", "daily_dollars": 100, "monthly_dollars": 100}
PROBLEM = "https://api.x.com/2/problems/"


@pytest.fixture
def settings(server):
    return server.settings(x=ROOMY)


@pytest.fixture
def tweets(store, server, settings, poll):
    held = [tweet(0)]

    def search(call):
        size, before = (
            int(call.query["max_results"]),
            int(call.query.get("pagination_token", 2**63)),
        )
        assert 10 <= size <= 100
        found = [
            t for t in held[::-1] if int(call.query.get("since_id", 0)) < int(t["id"]) < before
        ]
        if not found:
            return {"meta": {"result_count": 0}}
        meta = {"next_token": found[size - 1]["id"]} if len(found) > size else {}
        users = [{"id": "7", "username": "ann"}]
        return {"data": found[:size], "includes": {"users": users}, "meta": meta}

    server.routes[SEARCH] = search
    add_source(store, "https://x.com/hashtag/ferry", settings)
    assert poll().new == 1
    return held


@pytest.fixture
def spent(store, settings):
    return lambda: network_lines(store, settings, datetime.now(UTC))["X"].line.split("$")[1][:4]


def test_each_post_is_paid_for_once(tweets, poll, spent):
    tweets += map(tweet, range(1, 152))
    assert [poll().new, poll().new] == [151, 0]
    assert spent() == f"{152 * 0.005 + 3 * 0.01:.2f}"


def test_default_cap_stops_a_flood_and_a_later_poll_goes_on(
    tweets, store, server, poll, spent, posts
):
    tweets += map(tweet, range(1, 400))
    (capped,) = collect_once(store, server.settings(x={"token": "sesame"}))
    assert "daily_dollars" in capped.error
    assert 0.6 <= float(spent()) <= 0.75
    server.calls.clear()
    collect_once(store, server.settings(x={"token": "sesame"}))
    assert server.calls == []
    poll()
    assert len(posts()) == 400


def test_search_that_has_spent_all_it_may_leaves_money_to_follow_deletions(
    tweets, store, server, posts
):
    settings = server.settings(x={"token": "sesame"})
    tweets += map(tweet, range(1, 400))
    assert "daily_dollars" in collect_once(store, settings)[0].error
    before = len(posts())
    server.routes["/x/2/tweets"] = lambda call: {
        "errors": [
            {"resource_id": id, "type": f"{PROBLEM}resource-not-found"}
            for id in call.query["ids"].split(",")
        ],
    }
    follow_up_once(store, settings, datetime.now(UTC) + timedelta(hours=25))
    assert (before > 100, posts()) == (True, [])


def test_processes_that_reserve_at_once_stay_within_the_cap(open_store, settings):
    def reserve_all(store):
        spending, posts = Spending(store, settings.x.model_copy(update={"daily_dollars": 3})), 0
        with suppress(SourceError):
            while True:
                posts += spending.reserve(date(2026, 5, 1), 10, 10, recheck=False).posts
        return posts

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(reserve_all, [open_store() for _ in range(4)])) == 150


def test_month_has_its_own_cap_and_the_next_starts_afresh(store, server):
    spending = Spending(store, server.settings().x)
    for day in range(1, 11):
        spending.reserve(date(2026, 5, day), 200, 200, recheck=True)
    with pytest.raises(SourceError, match="monthly_dollars"):
        spending.reserve(date(2026, 5, 11), 1, 1, recheck=True)
    assert spending.reserve(date(2026, 6, 1), 10, 100, recheck=False).posts == 50


@pytest.mark.parametrize(("answer", "cost"), [(({}, 503), 0.015), (("cut sho", 200), 1.515)])
def test_refused_call_is_free_and_a_lost_answer_is_not(tweets, server, poll, spent, answer, cost):
    server.routes[SEARCH] = lambda _: reply(*answer)
    assert poll().error
    assert float(spent()) == pytest.approx(cost, abs=0.006)


def test_usage_cap_is_told_from_the_rate_limit(tweets, server, poll):
    server.routes[SEARCH] = lambda _: reply({"type": f"{PROBLEM}usage-capped"}, 429)
    assert "used up its credit" in poll().error


def test_rate_limit_rests_until_its_reset(tweets, server, poll):
    reset = int(time.time()) + 600
    server.routes[SEARCH] = lambda _: reply(
        {}, 429, x_rate_limit_remaining=0, x_rate_limit_reset=reset
    )
    assert poll().source.rests_until.timestamp() == pytest.approx(reset, abs=5)


def test_error_inside_a_200_is_not_an_empty_timeline(store, server, settings, poll):
    server.routes["/x/2/users/by/username/ann"] = {"data": {"id": "7"}}
    server.routes["/x/2/users/7/tweets"] = {
        "errors": [{"type": f"{PROBLEM}not-authorized-for-resource"}]
    }
    add_source(store, "https://twitter.com/Ann", settings)
    assert "protected" in poll().error


def test_lookups_cost_nothing_until_asked_for(tweets, store, server, rise, follow_up, line):
    story = rise()
    server.calls.clear()
    follow_up()
    assert (server.calls, line(story, "X").state) == ([], "not set up")
    follow_up_once(store, server.settings(x=ROOMY | {"lookups": True}))
    assert server.calls[0].query["query"] == 'url:"https://news.example/ferry" -is:retweet'


def test_recheck_follows_an_edit_to_its_new_id_and_a_deletion(
    tweets, server, poll, follow_up, posts
):
    tweets += [tweet(1), tweet(2, "Unanswered")]
    poll()
    history = {"edit_history_tweet_ids": [tweet_id(1), tweet_id(9)]}
    errors = [
        {"resource_id": tweet_id(0), "type": f"{PROBLEM}resource-not-found"},
        {"resource_id": tweet_id(2), "type": f"{PROBLEM}resource-unavailable"},
    ]
    server.routes["/x/2/tweets"] = lambda call: (
        {"data": [tweet(9, "A wet day", **history)]}
        if call.query["ids"] == tweet_id(9)
        else {"data": [tweet(1, **history)], "errors": errors}
    )
    follow_up(hours=25)
    assert [post.text for post in posts()] == ["A wet day", "Unanswered"]


def test_source_needs_a_token(store, server):
    with pytest.raises(SourceError, match=r"\[collect.x\]"):
        add_source(store, "x:ferry lang:en", server.settings())
