from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from newsloom.newsroom import Marks
from newsloom.records import FirstReport, Moment, Reaction, Source
from newsloom.web.pages import lists
from newsloom.web.views import paging
from tests.web.stock import NOON, add_story, article, desk_app, grow, hours, post

HEADLINES = "//article//h2"


def test_stories_come_by_heat_or_by_start_however_old_they_are(store, read):
    add_story(store, "hot", [article("a")], heat=2.0)
    add_story(store, "new", [article("b", minute=60)], heat=1.0)
    assert read("/").texts(HEADLINES) == ["Story hot", "Story new"]
    assert read("/?order=newest").texts(HEADLINES) == ["Story new", "Story hot"]


def test_biggest_stories_of_some_days_are_paged_and_lead_to_the_days_before(
    store, client, read, monkeypatch
):
    monkeypatch.setattr(lists, "_STORIES_A_PAGE", 2)
    for id, day, size in ("a", 0, 200), ("b", 1, 3), ("c", 1, 70), ("d", 2, 0), ("e", 3, 9):
        publishers = tuple(map(str, range(size)))
        add_story(store, id, [article(id, 24 * 60 * day)], publishers=publishers, heat=day)
    assert read("/?order=biggest").texts(HEADLINES) == ["Story a", "Story c"]
    days = "since=2016-05-14&until=2016-05-15"
    first = read(f"/?order=biggest&{days}")
    assert first.texts(HEADLINES) == ["Story c", "Story b"]
    assert read(first.follows()).texts(HEADLINES) == ["Story d"]
    assert read(first.root.xpath("//a[.='Earlier']/@href")[0]).texts(HEADLINES) == ["Story a"]
    assert [row["id"] for row in client.get(f"/api/stories?{days}").json()["items"]] == [*"dcb"]
    assert "No such story began" in read("/?until=2016-05-12").text


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "UTC", "Asia/Tokyo"])
def test_date_without_a_time_is_found_on_its_own_day_in_any_zone(store, read, submit, zone):
    for day in (12, 13, 14):
        published = Moment(datetime(2016, 5, day, tzinfo=UTC), "day")
        add_story(store, str(day), [article(str(day), published=published)])
    add_story(store, "late", [article("late", published=Moment(NOON - timedelta(hours=10)))])
    submit("/account/preferences", zone=zone)
    days, found = "since=2016-05-13&until=2016-05-13", ["late", "13"][zone.startswith("Am") :]
    assert read(f"/?{days}").texts(HEADLINES) == [f"Story {id}" for id in found]
    titles = read(f"/search?{days}").texts("//*[@id='articles']//h3")
    assert titles == [f"Headline {id}" for id in found]


def test_next_page_keeps_the_order_and_loses_no_story(store, read):
    for number in range(31):
        add_story(store, str(number), [article(f"a{number}", minute=number)], heat=-number)
    first = read("/?order=newest")
    second = read(first.follows())
    shown = first.texts(HEADLINES) + second.texts(HEADLINES)
    assert shown == [f"Story {number}" for number in reversed(range(31))]
    assert "Page 2" in second.text
    assert second.follows() is None


@pytest.mark.parametrize(
    ("publishers", "claim"),
    [
        (("Post",), "First: Post"),
        (("Post", "Herald"), "Tied for first: Post, Herald"),
        (tuple("ABCDE"), "5 publishers tied for first"),
    ],
)
def test_first_report_is_named_and_a_tie_is_called_a_tie(store, read, publishers, claim):
    add_story(store, "s", first_report=FirstReport(publishers, Moment(NOON)))
    assert claim in read("/").text


def test_nobody_is_called_first_unless_the_dates_show_it(store, read):
    add_story(store, "s", [article("a", publisher="Post")])
    assert "Post" in read("/").text
    assert "first" not in read("/").text.lower()


def test_story_shows_its_reach_sizes_and_phrases(store, read):
    articles = [article("a", publisher="Wire"), article("b", publisher="Post", copy_of="a")]
    add_story(store, "s", articles, [post("p")], independent_publishers=1, phrases=("old bridge",))
    text = read("/").text
    assert "2 publishers 1 independent" in text
    assert "2 articles (1 copy) 1 post" in text
    assert "old bridge" in text


def test_percentages_come_with_their_sample_and_what_was_not_scored(store, read):
    reaction = Reaction(positive=5, neutral=3, negative=12, shares=7, unscored=2)
    add_story(store, "s", posts=[post("p")], reaction=reaction)
    page = read("/")
    assert page.texts("//*[@class='tones']/li") == [
        "25% positive, likely 11–47",
        "15% neutral, likely 5–37",
        "60% negative, likely 38–79",
    ]
    assert "Tone of 20 authors 7 shares 2 not scored" in page.text
    assert "tone, not approval" in page.text
    assert page.root.xpath("//main//rect/@x") == ["0%", "25%", "40%"]


def test_reaction_is_left_out_until_some_story_has_posts(store, read):
    add_story(store, "quiet")
    assert "Reaction" not in read("/").text
    add_story(store, "discussed", posts=[post("p")])
    assert "Reaction" in read("/").text
    assert "No posts collected" in read("/").text


def test_tiny_sample_shows_counts_and_neither_percentages_nor_bar(store, read):
    add_story(store, "s", posts=[post("p")], reaction=Reaction(positive=1, negative=2))
    page = read("/")
    assert "1 positive 0 neutral 2 negative" in page.text
    assert "%" not in page.text
    assert not page.root.xpath("//main//rect")


@pytest.mark.parametrize(
    ("published", "shown"),
    [
        (Moment(NOON), "13 May 2016, 12:00"),
        (Moment(datetime(2016, 5, 13, tzinfo=UTC), "minute"), "13 May 2016, 00:00"),
        (Moment(datetime(2016, 5, 13, tzinfo=UTC), "day"), "13 May 2016"),
        (Moment(datetime(2016, 5, 1, tzinfo=UTC), "month"), "May 2016"),
        (Moment(datetime(2016, 1, 1, tzinfo=UTC), "year"), "2016"),
    ],
)
def test_date_is_as_exact_as_its_source_gave_it(store, read, published, shown):
    add_story(store, "s", [article("a", published=published)])
    assert read("/").texts("//time") == [shown]
    assert "first seen" not in read("/").text


@pytest.mark.parametrize("published", [None, Moment(datetime(2099, 1, 1, tzinfo=UTC))])
def test_story_without_a_believable_date_says_when_it_was_first_seen(store, read, published):
    add_story(store, "s", [article("a", published=published)])
    assert "first seen 10 Mar 2024, 08:30" in read("/").text


def test_span_names_a_day_once(store, read):
    add_story(store, "short", [article("a"), article("b", minute=90)])
    add_story(store, "long", [article("c"), article("d", minute=24 * 60)])
    assert "13 May 2016, 12:00 to 13:30" in read("/").text
    assert "13 May 2016, 12:00 to 14 May 2016, 12:00" in read("/").text


def test_empty_desk_says_what_to_do(read):
    assert "newsloom add URL" in read("/").text


def test_desk_that_is_still_analysing_says_so(store, read):
    store.add([article("a"), article("b")])
    assert "2 waiting for analysis" in read("/").text
    assert "newsloom add" not in read("/").text


def test_failed_item_leads_to_the_failed_list(store, read):
    store.add([article("a")])
    store.fail("a", "The encoder is missing.")
    assert "1 item could not be analysed" in read("/").text
    assert "/sources#failures" in read("/").links


def test_failing_source_shows_without_its_password(store, read):
    store.save_source(Source(url="https://ann:hunter2@post.example/rss", error="It is gone."))
    store.save_source(Source(url="https://herald.example/rss"))
    assert (
        "1 source is failing: https://post.example/rss. Has not worked yet. It is gone."
        in read("/").text
    )
    assert "herald" not in read("/").text


@pytest.mark.parametrize("address", ["/", "/stories/s", "/articles/s-1", "/search", "/nowhere"])
def test_notice_stands_on_every_page(store, address):
    add_story(store, "s")
    client = TestClient(
        desk_app(store, notice="This news is invented."), base_url="http://localhost"
    )
    assert "This news is invented." in client.get(address).text


def test_most_divided_come_first_and_the_undivided_are_left_out(store, read):
    assert "No story divides people" in read("/?order=divided").text
    add_story(store, "agreed", reaction=Reaction(positive=40), heat=3.0)
    add_story(store, "leaning", reaction=Reaction(positive=30, negative=10), heat=2.0)
    add_story(store, "split", reaction=Reaction(positive=20, negative=20), heat=1.0)
    assert read("/?order=divided").texts(HEADLINES) == ["Story split", "Story leaning"]


def test_sparkline_has_a_bar_for_each_period_with_articles_and_says_them_in_words(store, read):
    add_story(store, "s", timeline=hours(8, 0, 4))
    page = read("/").root
    assert page.xpath("//*[@class='sparkline']/@aria-label") == ["Articles in each 1 h: 8, 0, 4"]
    assert page.xpath("//path[@class='articles']/@d") == ["M3 100v-100h4V100zM23 100v-50h4V100z"]


def test_what_is_new_or_has_grown_since_the_last_look_is_flagged(store, client, read):
    flags = "//*[@class='flag novelty']"
    story = add_story(store, "old", heat=2.0)
    assert read("/").texts(flags) == []
    serial = client.get("/api/status").json()["serial"]
    grow(store, story, article("b"), article("c"))
    add_story(store, "fresh", collected=datetime.now(UTC))
    assert client.get(f"/api/arrivals?serial={serial}").json() == {"count": 2, "alerts": 0}
    assert client.get("/api/stories/old/arrivals?articles=1").json()["count"] == 2
    assert read("/").texts(flags) == ["+2 articles", "New"]


def test_times_follow_the_chosen_zone_but_a_day_does_not_move(store, read, submit):
    day = Moment(datetime(2016, 5, 13, tzinfo=UTC), "day")
    add_story(store, "timed", heat=1.0)
    add_story(store, "dated", [article("a", published=day)])
    submit("/account/preferences", zone="America/Los_Angeles")
    assert read("/").texts("//time") == ["13 May 2016, 05:00", "13 May 2016"]
    submit("/account/preferences", zone="")
    assert read("/").texts("//time") == ["13 May 2016, 12:00", "13 May 2016"]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "Europe", "../zone", "a" * 300])
def test_unknown_zone_is_refused_in_the_form_and_ignored_in_the_cookie(client, read, submit, zone):
    submit("/account/preferences", 400, zone=zone)
    client.cookies.set("newsloom_preferences", f"zone={zone}")
    assert "Times are in UTC" in read("/").texts("//footer")[0]


@pytest.mark.parametrize("batch", [2, 40])
def test_list_closes_up_over_dismissed_stories(store, read, monkeypatch, batch):
    monkeypatch.setattr(lists, "_STORIES_A_PAGE", 2)
    monkeypatch.setattr(paging, "_FIRST_BATCH", batch)
    for number in range(9):
        add_story(store, str(number), heat=-number)
    for story in "0137":
        Marks(store).dismiss(story, "the desk", NOON)
    pages = [read("/")]
    while following := pages[-1].follows():
        pages.append(read(following))
    shown = [[headline[-1] for headline in page.texts(HEADLINES)] for page in pages]
    assert shown == [["2", "4"], ["5", "6"], ["8"]]


def test_desk_whose_stories_are_all_dismissed_is_not_called_empty(store, submit):
    add_story(store, "s")
    assert "You have dismissed every story" in submit("/stories/s/marks", action="dismiss").text
