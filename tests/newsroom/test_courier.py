import logging

import pytest

from newsloom.errors import NewsloomError
from newsloom.newsroom import Alerter, Rule, Watchlists, delivery_statuses
from newsloom.settings import AlertSettings


@pytest.fixture
def run(store, news, hooks):
    """Starts an alerter, and steps it until it rests."""
    Watchlists(store).add("All", Rule(publishers=1), "ida", news.now)

    def run(*paths, **settings):
        settings = AlertSettings(destinations=[hooks.url + path for path in paths], **settings)
        alerter = Alerter(store, settings, "https://desk.example")
        while alerter.step(news.now):
            pass
        return delivery_statuses(store, settings)

    return run


def test_alert_is_sent_once_with_its_links_and_not_to_a_later_destination(news, hooks, run):
    news.report("ferry")
    run("/a")
    run("/a", "/b")
    assert list(hooks.received) == ["/a"]
    (message,) = hooks.received["/a"]
    assert message["message"].splitlines() == [
        "“The ferry story”",
        "https://desk.example/stories/ferry",
        "For All. Independent publishers: 1.",
        "From paper0.example: https://paper0.example/ferry",
    ]


def test_failing_destination_backs_off_alone_and_its_url_is_never_logged(news, hooks, run, caplog):
    caplog.set_level(logging.DEBUG)
    hooks.down.add("/hush")
    news.report("ferry")
    failures = []
    for _ in range(4):
        failures.append(run("/hush", "/b")[0].failures)
        news.wait(seconds=15)
    assert failures == [1, 2, 2, 3]
    assert list(hooks.received) == ["/b"]
    hooks.down.clear()
    news.wait(minutes=1)
    assert [status.waiting for status in run("/hush", "/b")] == [0, 0]
    assert [len(messages) for messages in hooks.received.values()] == [1, 1]
    assert "JSON (destination 1) did not take" in caplog.text
    assert "hush" not in caplog.text


def test_burst_is_one_digest(news, hooks, run):
    for n in range(12):
        news.report(f"s{n}")
    run("/a")
    (message,) = hooks.received["/a"]
    assert message["title"] == "Newsloom: 12 alerts"
    assert message["message"].count("/stories/") == 10


def test_past_the_hourly_limit_alerts_wait_for_a_digest(news, hooks, run):
    for n in range(5):
        news.report(f"s{n}")
        (status,) = run("/a", messages_per_hour=2)
    assert status.waiting == 3
    news.wait(minutes=10)
    run("/a", messages_per_hour=2)
    titles = [message["title"] for message in hooks.received["/a"]]
    assert titles == ["Newsloom: Alert", "Newsloom: Alert", "Newsloom: 3 alerts"]


def test_hourly_limit_forgets_the_messages_of_earlier_hours(news, hooks, run):
    for stories in "ab", "cd":
        for story in stories:
            news.report(story)
        run("/a", messages_per_hour=2)
        news.wait(hours=2)
    assert [message["title"] for message in hooks.received["/a"]] == ["Newsloom: Alert"] * 4


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_headline_can_neither_mention_nor_link_nor_format(news, hooks, run, format):
    acts = ["@everyone", "<!channel>", "<b>", "](https://x.example)", "**", "`", "\n# "]
    news.report("ferry", title="a ".join(acts), url="https://paper.example/@all")
    run(f"/a?format={format}")
    (message,) = hooks.received["/a"]
    assert [act for act in [*acts, "@all"] if act in message["message"]] == []
    assert "everyone" in message["message"]


def test_unusable_destination_is_refused_without_being_repeated(store, caplog):
    with pytest.raises(NewsloomError, match="Destination 1") as refusal:
        Alerter(store, AlertSettings(destinations=["nothing://hush"]), "https://desk.example")
    assert "hush" not in f"{refusal.value} {caplog.text}"
