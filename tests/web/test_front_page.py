from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient

from newsloom.records import FirstReport, Moment, Reaction, Source
from newsloom.web import create_app
from tests.web.stock import NOON, add_story, article, post

HEADLINES = "//article//h2"


def test_stories_come_by_heat_or_by_start_however_old_they_are(store, read):
    add_story(store, "hot", [article("a")], heat=2.0)
    add_story(store, "new", [article("b", minute=60)], heat=1.0)
    assert read("/").texts(HEADLINES) == ["Story hot", "Story new"]
    assert read("/?order=newest").texts(HEADLINES) == ["Story new", "Story hot"]


def test_next_page_keeps_the_order_and_loses_no_story(store, read):
    for number in range(31):
        add_story(store, str(number), [article(f"a{number}", minute=number)], heat=-number)
    first = read("/?order=newest")
    second = read(first.follows())
    shown = first.texts(HEADLINES) + second.texts(HEADLINES)
    assert shown == [f"Story {number}" for number in reversed(range(31))]
    assert "Page 2 of 2" in second.text
    assert second.follows() is None


@pytest.mark.parametrize(
    ("publishers", "claim"),
    [
        (("Post",), "First: Post"),
        (("Post", "Herald"), "Tied for first: Post, Herald"),
        (tuple("ABCDE"), "Tied for first: A, B and 3 others"),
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
    assert "1 independent, of 2 publishers" in text
    assert "2 articles (1 copy) 1 post" in text
    assert "old bridge" in text


def test_percentages_come_with_their_sample_and_what_was_not_scored(store, read):
    reaction = Reaction(positive=5, neutral=3, negative=12, shares=7, unscored=2)
    add_story(store, "s", posts=[post("p")], reaction=reaction)
    page = read("/")
    assert "25% positive 15% neutral 60% negative" in page.text
    assert "Tone of 20 authors 7 shares 2 posts not scored" in page.text
    assert "tone, not approval" in page.text
    assert page.root.xpath("//main//rect/@x") == ["0%", "25%", "40%"]


def test_reaction_is_left_out_until_some_story_has_posts(store, read):
    add_story(store, "quiet")
    assert "Reaction" not in read("/").text
    add_story(store, "discussed", posts=[post("p")])
    assert "Reaction" in read("/").text
    assert "No posts" in read("/").text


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
    assert "first seen 10 Mar 2026, 08:30" in read("/").text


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


def test_failed_item_shows_with_its_cause(store, read):
    store.add([article("a")])
    store.fail("a", "The encoder is missing.")
    assert "1 item could not be analysed" in read("/").text
    assert "The encoder is missing." in read("/").text


def test_failing_source_shows_without_its_password(store, read):
    store.save_source(Source(url="https://ann:hunter2@post.example/rss", error="It is gone."))
    store.save_source(Source(url="https://herald.example/rss"))
    assert "1 source is failing https://post.example/rss: It is gone." in read("/").text
    assert "herald" not in read("/").text


@pytest.mark.parametrize("address", ["/", "/stories/s", "/articles/s-1", "/search", "/nowhere"])
def test_notice_stands_on_every_page(store, address):
    add_story(store, "s")
    client = TestClient(
        create_app(store, notice="This news is invented."), base_url="http://localhost"
    )
    assert "This news is invented." in client.get(address).text
