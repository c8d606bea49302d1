from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from newsloom.collect.networks.lookups import Lookup, lookups
from newsloom.records import (
    Appraisal,
    Entity,
    Moment,
    Placement,
    Quote,
    Reaction,
    Relation,
    Revision,
    Sentiment,
    Stance,
)
from newsloom.settings import Settings
from newsloom.store.shelves import MoodProgress, appraisals, mood_progress
from newsloom.web import create_app
from tests.web.stock import NOON, add_story, article, decide, hours, place, post

ORIGINALS = "//*[@id='articles']/ol/li/h3"
COPIES = "//details//h3"
POSTS = "//*[@id='posts']/ol/li"


def test_summary_quotes_lead_to_their_articles(store, read):
    quote = Quote("The bridge is shut.", "a", "Herald", None)
    add_story(store, "s", [article("a", text="The bridge is shut. More soon.")], summary=(quote,))
    page = read("/stories/s")
    assert page.texts("//blockquote") == ["The bridge is shut. Herald"]
    assert "More soon." in read(page.root.xpath("//blockquote//@href")[0]).text


def test_phrases_lead_to_a_search_and_entities_to_their_page(store, read):
    add_story(store, "s", phrases=("R&D cuts",), entities=(Entity("Ann Lee", "PER", 3),))
    page = read("/stories/s")
    assert "People Ann Lee 3" in page.text
    assert {"/search?q=R%26D+cuts", "/entity?name=Ann+Lee"} <= set(page.links)


def test_articles_come_in_time_order_with_copies_folded_and_reasons(store, read):
    joined = Placement("s", "join", 0.8125)
    articles = [article("late", 9, placement=joined), article("copy", 20, copy_of="wire")]
    add_story(store, "s", [*articles, article("wire")])
    page = read("/stories/s")
    assert page.texts(ORIGINALS) == ["Headline wire", "Headline late"]
    assert page.texts(f"//*[@id='articles']/ol/li[1]{COPIES}") == ["Headline copy"]
    assert "Headline late Joined by likeness, score 0.81" in page.text


def test_copies_that_run_over_a_page_continue_under_their_original(store, read):
    copies = [article(f"c{number}", number + 2, copy_of="wire") for number in range(40)]
    add_story(store, "s", [article("wire"), article("own", 1), *copies])
    first = read("/stories/s")
    second = read(first.follows("articles"))
    assert first.texts(COPIES) + second.texts(COPIES) == [copy.title for copy in copies]
    assert second.texts(ORIGINALS) == ["Headline wire", "Headline own"]


def test_posts_are_paged_apart_from_articles(store, read):
    articles = [article(f"a{number}", number) for number in range(31)]
    add_story(store, "s", articles, [post(f"p{number}", number) for number in range(13)])
    page = read(read(read("/stories/s").follows("articles")).follows("posts"))
    assert page.texts(ORIGINALS) == ["Headline a30"]
    assert page.texts(f"{POSTS}/p[2]") == ["Words of p12"]


def test_each_post_says_its_tone_and_why_it_was_linked(store, read):
    posts = [
        post("p", sentiment=Sentiment("negative", {}), placement=Placement("s", "text", 0.5)),
        post("q", 1, share="bare link", placement=Placement("s", "link")),
        post("r", 2, lang="fi", placement=Placement("s", "reply")),
    ]
    add_story(store, "s", posts=posts)
    assert read("/stories/s").texts(f"{POSTS}/p[3]") == [
        "Negative Linked by its words, score 0.50",
        "Share: only a link Links to one of the articles",
        "Not scored (fi) Replies to a post in the story",
    ]


def test_article_without_title_url_or_date_can_be_read(store, read):
    text = "The council shut the old bridge on Friday morning. Nobody was hurt.\n\nIt opens in May."
    add_story(store, "s", [article("a", title="", text=text, published=None)])
    page = read("/stories/s")
    assert page.texts(ORIGINALS) == ["The council shut the old bridge on Friday morning."]
    reader = read(page.root.xpath(f"{ORIGINALS}/a/@href")[0])
    assert reader.texts("//*[@class='prose']/p") == text.split("\n\n")
    assert "first seen 10 Mar 2024" in reader.text


def test_article_page_gives_the_evidence_that_placed_it(store, read):
    placement = Placement("s", "join", 0.9, nearest="a", evidence={"shared_names": 0.75})
    add_story(store, "s", [article("a"), article("b", 1, placement=placement, copy_of="a")])
    page = read("/articles/b")
    assert "Nearest articleHeadline a Evidence shared names 0.75 Copy ofHeadline a" in page.text
    assert "/stories/s" in page.links


def test_article_that_waits_for_analysis_can_be_read(store, read):
    store.add([article("a")])
    assert "in no story yet" in read("/articles/a").text


def test_related_stories_are_linked_most_alike_first(store, read):
    for id in ("s", "far", "near"):
        add_story(store, id)
    place(store, "unfinished", [article("u")])
    edges = {"far": 0.2, "near": 0.6, "unfinished": 0.9}
    decide(store, relations=[Relation("s", other, likeness) for other, likeness in edges.items()])
    assert read("/stories/s").texts("//*[@id='related']//h3") == ["Story near", "Story far"]


@pytest.mark.parametrize(
    "address", ["/stories/{}", "/api/stories/{}", "/api/stories/{}/posts?size=5"]
)
def test_merged_story_redirects_but_browsers_ask_again_in_case_it_is_undone(store, client, address):
    add_story(store, "old")
    add_story(store, "kept")
    decide(store, merges=[("old", "kept")])
    response = client.get(address.format("old"), follow_redirects=False)
    assert response.status_code == 301
    assert response.headers["location"] == address.format("kept")
    assert response.headers["cache-control"] == "private, no-cache"


def test_missing_things_each_say_what_is_missing(store, read):
    place(store, "unfinished", [article("u")])
    assert "still being analysed" in read("/stories/unfinished", 404).text
    assert "no story with that id" in read("/stories/none", 404).text
    assert "no article with that id" in read("/articles/none", 404).text
    assert "no such page" in read("/nowhere", 404).text


def cells(page, section):
    rows = page.root.xpath(f"//*[@id='{section}']//tr[th[@scope='row']]")
    return [[text for cell in row if (text := cell.text_content().strip())] for row in rows]


def test_earlier_headlines_stand_under_the_present_one(store, read):
    revisions = (Revision("First try", NOON), Revision("Second try", NOON + timedelta(hours=1)))
    add_story(store, "s", [article("a", revisions=revisions)])
    shown = ["Until 13 May 2016, 13:00: Second try", "Until 13 May 2016, 12:00: First try"]
    for address in ("/stories/s", "/articles/a"):
        assert read(address).texts("//*[@class='rewrites']/li") == shown


def test_stance_keeps_press_and_posts_apart_and_counts_a_few_voices(store, read):
    add_story(store, "s", posts=[post("p")], entities=(Entity("Ann Lee", "PER", 1),))
    stance = Stance("Ann Lee", Reaction(positive=1, neutral=8), Reaction(positive=5, negative=5))
    appraisals(store).put("s", Appraisal(stances=(stance,), moods={"anger": 8, "love": 2}))
    for address in ("/stories/s", "/entity?name=ann+lee"):
        assert cells(read(address), "stance") == [
            ["In the press", "9", "1", "8", "0"],
            ["In posts", "10", "50%, likely 23–77", "0%, likely 0–28", "50%, likely 23–77"],
        ]
    page = read("/stories/s")
    assert page.texts("//*[@id='moods']//dl") == ["anger 8 love 2"]
    assert page.root.xpath("//*[@id='moods']//rect/@width") == ["100%", "25%"]


def test_groups_and_typical_posts_are_shown(store, read):
    groups = {"age_band": {"25-34": Reaction(negative=3)}}
    typical = {"negative": ("q", "deleted")}
    add_story(store, "s", posts=[post("p"), post("q")], reaction_by=groups, typical_posts=typical)
    page = read("/stories/s")
    assert page.texts("//*[@id='groups']//*[@scope='rowgroup']") == ["Age band"]
    assert cells(page, "groups") == [["25-34", "3", "0", "0", "3"]]
    assert page.texts("//*[@id='typical']//*[@class='post']") == ["Words of q"]


def test_groups_are_compared_and_downloaded_and_one_that_is_everybody_is_left_out(
    store, client, read
):
    everybody = Reaction(positive=30, negative=30)
    ages = {"young": Reaction(positive=25, negative=5), "old": Reaction(positive=5, negative=25)}
    groups = {"platform": {"x": everybody}, "age_band": ages}
    add_story(store, "s", posts=[post("p")], reaction=everybody, reaction_by=groups)
    (text,) = read("/stories/s").texts("//*[@id='groups']")
    assert "more often negative in old than in young" in text
    assert "Platform" not in text
    assert "age_band,old,30,5,0,25,17,0,83" in client.get("/api/stories/s/reaction.csv").text


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        (Reaction(neutral=10, negative=30), "more often negative in Story B than in Story A"),
        (Reaction(neutral=27, negative=13), "Chance could explain"),
        (Reaction(negative=9), "Too few authors"),
    ],
)
def test_two_stories_are_compared(store, read, other, verdict):
    add_story(store, "s", reaction=Reaction(neutral=30, negative=10))
    add_story(store, "t", reaction=other)
    page = read(*read("/stories/s/compare").root.xpath("//a[@class='button']/@href"))
    assert page.texts("//main//h2") == ["Story s", "Story t"]
    assert verdict in page.text


def test_publishers_of_one_day_share_a_line_in_the_race(store, read):
    days = [Moment(datetime(2016, 5, day, tzinfo=UTC), "day") for day in (14, 13, 13)]
    add_story(store, "s", joined=dict(zip("ABC", days, strict=True)))
    assert cells(read("/stories/s"), "race") == [["B, C", "13 May 2016"], ["A", "14 May 2016"]]


def test_timeline_is_drawn_to_scale_and_given_as_a_table(store, read):
    joined = {"Post": Moment(NOON + timedelta(minutes=95)), "Wire": Moment(NOON)}
    add_story(store, "s", timeline=hours(4, 0, 1), joined=joined)
    page = read("/stories/s")
    assert page.root.xpath("//svg[@class='articles']/rect/@height") == ["100.0%", "25.0%"]
    assert cells(page, "timeline")[2] == ["13 May 2016, 14:00", "1", "3", "1", "0", "2"]
    assert cells(page, "race") == [["Wire", "13 May 2016, 12:00"], ["Post", "13:35", "+1 h 35 min"]]


def test_metagraph_draws_a_bounded_part_and_the_api_gives_the_whole(store, client, read):
    joined = Placement("s", "join", nearest="a0")
    articles = [article("a0"), *(article(f"a{n}", n, placement=joined) for n in range(1, 20))]
    add_story(store, "s", articles, summary=(Quote("It is shut.", "a19", None, None),))
    add_story(store, "other")
    decide(store, relations=[Relation("s", "other", 0.5)])
    page = read("/stories/s/metagraph")
    edges = [[cell.text for cell in row] for row in page.root.xpath("//tbody/tr")]
    assert len(page.root.xpath("//a/g[contains(@class, 'article')]")) == 12
    assert len(page.root.xpath("//main//path")) == len(edges) == 13
    assert ["It is shut.", "quoted from", "Headline a19"] in edges
    assert ["Story s", "related", "Story other"] in edges
    assert len(client.get("/api/stories/s/metagraph").json()["vertices"][0]["edges"]) == 20
    assert "<graphml" in client.get("/api/stories/s/metagraph?format=graphml").text


def test_network_that_could_not_be_asked_is_not_said_to_have_no_posts(store, client, read):
    add_story(store, "s")
    now = datetime.now(UTC)
    refused, empty = Lookup(due=now, at=now, problem="It refused."), Lookup(due=now, at=now)
    lookups(store).put("s", {"bluesky": refused, "reddit": empty})
    *asked, others = read("/stories/s").texts("//*[@id='networks']/p")
    assert asked == [
        "Bluesky Unavailable under a minute ago. It refused.",
        "Reddit Found no posts under a minute ago.",
    ]
    assert others.startswith("Not asked, since lookups are off: Mastodon, ")
    states = {n["network"]: n["state"] for n in client.get("/api/stories/s").json()["networks"]}
    assert (
        states.items() >= {"Bluesky": "unavailable", "Reddit": "found", "X": "not set up"}.items()
    )


@pytest.mark.parametrize(
    ("settings", "progress", "state", "words"),
    [
        ({}, None, "not begun", "once it has 1,000"),
        ({}, {}, "learning", "has 1,200 of the 1,500"),
        ({}, {"next_try": 5000}, "learning", "again when it has 5,000 posts"),
        ({}, {"recall": 0.27, "chance": 0.25}, "learning", "27% right"),
        ({}, {"parts": ("a",)}, "too few authors", "ten authors"),
        ({"learn": False}, {"parts": ("a",)}, "off", "has no model"),
        ({"learn": False, "models": {"en": "moods"}}, None, "too few authors", "ten authors"),
    ],
)
def test_story_without_moods_says_why(store, settings, progress, state, words):
    add_story(store, "s", posts=[post("p")])
    if progress is not None:
        mood_progress(store).put("en", MoodProgress(labelled=1200, needed=1500, **progress))
    client = TestClient(create_app(store, Settings(moods=settings)), base_url="http://localhost")
    assert words in client.get("/stories/s").text
    assert client.get("/api/stories/s").json()["mood_outlook"]["state"] == state
    appraisals(store).put("s", Appraisal(moods={"anger": 10}))
    assert words not in client.get("/stories/s").text
    assert client.get("/api/stories/s").json()["mood_outlook"] is None
