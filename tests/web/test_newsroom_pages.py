from datetime import timedelta

import feedparser

from newsloom.newsroom import Alert, AlertLog
from newsloom.records import FirstReport, Moment
from tests.web.stock import NOON, add_story, article

HEADLINES = "//article//h2"


def race(store, id, *publishers, **fields):
    """They have the story an hour apart."""
    joined = {name: Moment(NOON + timedelta(hours=n)) for n, name in enumerate(publishers)}
    articles = [article(f"{id}-{name}", publisher=name) for name in publishers]
    first = FirstReport(publishers[:1], Moment(NOON))
    add_story(store, id, articles, joined=joined, first_report=first, **fields)


def test_coverage_shows_what_we_lack_and_by_how_much_we_were_first_or_late(store, read, submit):
    race(store, "won", "Us", "Rival", heat=4.0)
    race(store, "lost", "Rival", "Other", "Us", heat=3.0)
    race(store, "missed", "Rival", "Other", heat=2.0)
    race(store, "small", "Rival", heat=1.0)
    assert "Which publishers are yours?" in read("/coverage").text
    assert submit("/publishers", ours="Us").texts("//*[@class='roster band']//a")[0] == "Us"
    assert read("/coverage").texts(HEADLINES) == ["Story missed", "Story small"]
    assert read("/coverage?least=2").texts(HEADLINES) == ["Story missed"]
    assert read("/coverage?view=ours").texts("//*[@class='ahead' or @class='behind']") == [
        "We were first by at least 59 min",
        "We were late by at least 1 h 59 min",
    ]
    assert read("/").text.count("Not covered by us") == 2
    submit("/publishers", rival="us")
    assert "Not covered by us" not in read("/").text


def test_api_sets_our_publishers_and_gives_each_storys_standing(store, client):
    race(store, "lost", "Rival", "Us")
    client.put("/api/publishers/ours", json={"names": ["us", "Not seen yet"]})
    listed = client.get("/api/publishers").json()["items"]
    assert [(each["name"], each["ours"]) for each in listed] == [
        ("Us", True),
        ("Not seen yet", True),
        ("Rival", False),
    ]
    (row,) = client.get("/api/stories?view=ours").json()["items"]
    assert row["standing"] == {"place": "late", "by": "PT59M59S", "rivals": ["Rival"]}


def test_marks_work_without_script_and_each_has_its_list(store, read, submit):
    add_story(store, "s")
    add_story(store, "other")
    for action, view, undoing in (
        ("claim", "claimed", "release"),
        ("watch", "watched", "unwatch"),
        ("dismiss", "dismissed", "restore"),
    ):
        back = f"/marked?view={view}"
        assert submit("/stories/s/marks", action=action, back=back).texts(HEADLINES) == ["Story s"]
        assert ("Story s" in read("/").text) == (action != "dismiss")
        assert f"No story is {view}" in submit("/stories/s/marks", action=undoing, back=back).text


def test_watchlist_is_previewed_saved_changed_and_removed(store, client, read, submit):
    add_story(store, "a", headline="Dockers strike")
    add_story(store, "b", headline="Bridge opens")
    form = {"name": "Labour", "words": "strikes, walkout", "publishers": "", "swing": ""}
    assert submit("/watchlists", intent="preview", **form).texts("//h3") == ["Dockers strike"]
    assert client.get("/api/watchlists").json()["items"] == []
    assert "Words: strikes, walkout" in submit("/watchlists", **form).text
    (saved,) = client.get("/api/watchlists").json()["items"]
    changed = submit("/watchlists", id=saved["id"], name="Roads", words="bridge")
    assert changed.texts("//h3") == ["Bridge opens", "Roads"]
    assert "Removed “Roads”" in submit(f"/watchlists/{saved['id']}/remove").text
    assert "Removed" not in read("/watchlists").text


def test_refused_watchlist_keeps_what_was_typed(submit):
    page = submit("/watchlists", 400, words="strike")
    assert "Name the watchlist" in page.text
    assert page.texts("//textarea[@name='words']") == ["strike"]


def test_api_keeps_watchlists(store, client):
    add_story(store, "a", headline="Dockers strike")
    preview = client.get("/api/watchlists/preview?words=strike&words=dock").json()
    assert [match["reasons"] for match in preview["matches"]] == [["Words: strike"]]
    made = client.post("/api/watchlists", json={"name": "Big", "publishers": 5}).json()
    address = f"/api/watchlists/{made['id']}"
    assert client.put(address, json={"name": "Big", "swing": 20}).json()["rule"]["swing"] == 20
    assert client.put(address, json={"name": "Big"}).status_code == 400
    assert [client.delete(address).status_code for _ in range(2)] == [204, 404]


def test_alerts_are_unread_until_shown_and_come_as_a_feed(store, client, read):
    fields = {"raised": NOON, "kind": "match", "publishers": 2, "reasons": ("Words: dock",)}
    fields |= {"story": "s", "headline": "Dockers strike", "watchlists": ("Labour",), "links": ()}
    AlertLog(store).put([Alert(number=1, **fields)])
    unread = "//*[@class='unread'][not(@hidden)]"
    assert read("/").texts(unread) == ["1 unread"]
    assert "New Alert" in read("/alerts").text
    assert read("/").texts(unread) == []
    (entry,) = feedparser.parse(client.get("/alerts.atom").content).entries
    assert entry.link == "http://localhost:8000/stories/s"
    assert client.get("/api/alerts").json()["items"][0]["headline"] == "Dockers strike"
