from datetime import timedelta

import feedparser
import pytest

from newsloom.credentials import display_url
from newsloom.newsroom import Alerter, AlertLog, Marks, Rule, Watchlists, atom_feed
from newsloom.records import Source
from newsloom.settings import AlertSettings
from newsloom.store import StoreError

DESK = "https://desk.example"


@pytest.fixture
def watch_for(store, news):
    return lambda **rule: Watchlists(store).add(str(rule), Rule(**rule), "ida", news.now)


@pytest.fixture
def raised(store, news):
    """What is raised since the last call, by an alerter that has just been started."""

    def raised():
        before, alerter = AlertLog(store).count(), Alerter(store, AlertSettings(), DESK)
        while alerter.step(news.now):
            pass
        alerts = reversed(AlertLog(store).latest(100))
        return [(alert.story, alert.kind) for alert in alerts if alert.number > before]

    return raised


def test_story_alerts_once_for_all_rules_and_again_only_on_escalation(
    store, news, watch_for, raised
):
    watch_for(words=("ferry",))
    watch_for(publishers=1)
    alerted_at = []
    for publishers in range(1, 18):
        news.report("ferry")
        alerted_at += [publishers] * len(raised())
    assert alerted_at == [1, 4, 8, 16]
    latest = AlertLog(store).latest(1)[0]
    assert (latest.number, latest.kind, len(latest.watchlists)) == (4, "escalation", 2)
    assert [link.publisher for link in latest.links] == [f"paper{n}.example" for n in range(3)]
    assert [alert.number for alert in AlertLog(store).latest(2, offset=1)] == [3, 2]


def test_merging_repeats_no_alert(news, watch_for, raised):
    watch_for(publishers=3)
    news.report("a", 3)
    news.report("b", 3)
    news.report("c")
    assert raised() == [("a", "match"), ("b", "match")]
    news.merge("a", "b")
    news.merge("b", "c")
    news.report("c")
    assert raised() == []
    news.report("c", 4)
    assert raised() == [("c", "escalation")]
    news.report("c", 12)
    assert raised() == [("c", "escalation")]


def test_imported_articles_neither_alert_nor_help_a_story_over_the_line(news, watch_for, raised):
    watch_for(publishers=3)
    news.report("archive", 5, imported=True)
    news.report("ferry")
    news.report("ferry", 5, imported=True)
    assert raised() == []
    news.report("ferry", 2)
    assert raised() == [("ferry", "match")]


def test_new_rule_waits_for_a_new_article(news, watch_for, raised):
    news.report("ferry")
    news.wait(minutes=1)
    watch_for(words=("ferry",))
    news.react("ferry", positive=1)
    assert raised() == []
    news.report("ferry")
    assert raised() == [("ferry", "match")]


def test_backlog_of_a_new_source_is_no_news(store, news, watch_for, raised):
    watch_for(publishers=1)
    url = "https://paper.example/feed?key=secret"
    source = display_url(url)
    store.save_source(Source(url=url))
    news.report("morning", age=timedelta(hours=3), source=source)
    news.report("undated", published=None, source=source)
    news.report("breaking", age=timedelta(minutes=5), source=source)
    assert raised() == [("breaking", "match")]
    store.save_source(Source(url=url, last_polled=news.now))
    news.react("undated", positive=1)
    assert raised() == []
    news.wait(hours=8)
    news.report("overnight", age=timedelta(hours=3), source=source)
    news.report("later", published=None, source=source)
    news.report("ancient", age=timedelta(days=2), source=source)
    assert raised() == [("overnight", "match"), ("later", "match")]


def test_watched_story_alerts_when_it_escalates_also_after_a_merge(store, news, raised):
    news.report("ferry", 2)
    news.report("boat")
    Marks(store).watch("ferry", "ida", news.wait(seconds=1))
    news.merge("ferry", "boat")
    news.report("boat")
    assert raised() == []
    news.report("boat")
    assert raised() == [("boat", "escalation")]


@pytest.mark.parametrize(("imported", "expected"), [(False, [("ferry", "swing")]), (True, [])])
def test_swing_alerts_once_and_never_for_imported_posts(
    news, watch_for, raised, imported, expected
):
    watch_for(swing=20)
    news.report("ferry")
    news.react("ferry", positive=40, negative=5)
    news.wait(hours=1)
    news.react("ferry", imported, positive=5, negative=25)
    news.react("ferry", negative=1)
    assert raised() == expected
    news.react("ferry", imported, negative=9)
    assert raised() == []


@pytest.mark.parametrize("fatal_write", range(1, 6))
def test_crash_at_any_write_neither_loses_nor_doubles_an_alert(
    store, news, watch_for, raised, monkeypatch, fatal_write
):
    watch_for(publishers=1)
    news.report("ferry")
    writes = []

    def failing(write):
        def counted(*arguments):
            writes.append(arguments)
            if len(writes) == fatal_write:
                raise StoreError("The disk is full.")
            return write(*arguments)

        return counted

    with monkeypatch.context() as patch:
        for name in "put_documents", "swap_document":
            patch.setattr(store, name, failing(getattr(store, name)))
        with pytest.raises(StoreError):
            raised()
    news.report("ferry")
    raised()
    assert [alert.story for alert in AlertLog(store).latest(10)] == ["ferry"]


def test_atom_feed_keeps_markup_as_text_and_links_only_to_the_web(store, news, watch_for, raised):
    watch_for(publishers=1)
    news.report("ferry", title="<script>1</script> & ]]>\x0b", url="javascript:alert(1)")
    news.report("ferry", url="https://me:secret@paper.example/a?b=1&c=2")
    raised()
    feed = feedparser.parse(atom_feed(AlertLog(store).latest(9), DESK, f"{DESK}/a.atom", news.now))
    (entry,) = feed.entries
    assert (feed.bozo, feed.version, entry.title_detail.type) == (False, "atom10", "text/plain")
    assert entry.title == "Alert: <script>1</script> & ]]>"
    assert [link.href for link in entry.links] == [
        f"{DESK}/stories/ferry",
        "https://paper.example/a?b=1&c=2",
    ]
