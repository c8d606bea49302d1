from dataclasses import replace

import pytest

from newsloom.records import Entity
from tests.web.stock import add_story, article, post

TITLES = "//*[@id='articles']//h3"


def test_search_finds_articles_and_posts_and_names_their_story(store, read):
    add_story(store, "s", [article("a", text="The old bridge is shut."), article("b")])
    store.add([post("p", text="Bridges everywhere")])
    page = read("/search?q=bridge")
    assert page.texts(TITLES) == ["Headline a"]
    assert page.texts("//mark") == ["bridge", "Bridges"]
    assert "Story: Story s" in page.texts("//*[@id='articles']")[0]
    assert "In no story" in page.texts("//*[@id='posts']")[0]


def test_stories_about_the_words_come_before_those_that_mention_them(store, client, read):
    add_story(store, "about", [article("a", title="Bridge shut")])
    add_story(store, "aside", [article(id, text="Near a bridge.") for id in "bc"])
    page = read("/search?q=bridge")
    assert page.texts("//*[@id='stories']//h3") == ["Story about", "Story aside"]
    assert client.get("/api/search/stories?q=bridge").json()[0]["id"] == "about"
    assert read(page.links[0]).texts("//textarea[@name='words']") == ["bridge"]


def test_excerpt_is_taken_from_where_the_words_are(store, read):
    store.add([article("a", text="Filler words. " * 200 + "A heron landed. " + "More. " * 200)])
    (excerpt,) = read("/search?q=heron").texts("//*[@class='excerpt']")
    assert "A heron landed." in excerpt
    assert excerpt[0] == excerpt[-1] == "…"
    assert len(excerpt) <= 220


def test_excerpt_of_a_text_without_spaces_is_not_empty(store, read):
    store.add([article("a", title="heron", text="橋" * 1000)])
    assert "橋橋橋" in read("/search?q=heron").text


def test_results_are_paged_latest_arrival_first(store, read):
    store.add([article(str(number), number, text="bridge") for number in range(21)])
    first = read("/search?q=bridge")
    shown = first.texts(TITLES) + read(first.follows("articles")).texts(TITLES)
    assert shown == [f"Headline {number}" for number in reversed(range(21))]


@pytest.mark.parametrize("words", ["%22", "a+OR+(", "*", "title:x", "%00", "%5C", "%ED%A0%80"])
def test_no_character_in_a_search_is_special(store, read, words):
    store.add([article("a", text="bridge")])
    assert "Nothing found" in read(f"/search?q={words}").text


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ("q=&since=&publisher=", "cba"),
        ("publisher=post", "ba"),
        ("since=2016-05-14", "cb"),
        ("until=2016-05-14", "ba"),
        ("lang=de", "c"),
        ("entity=Ann+Lee&q=headline", "a"),
    ],
)
def test_filters_in_the_address_narrow_the_page_and_the_api(store, client, read, filters, found):
    add_story(store, "s", [article("a", publisher="Post")], entities=(Entity("Ann Lee", "PER", 1),))
    store.add([article("b", 24 * 60, publisher="Post"), replace(article("c", 48 * 60), lang="de")])
    assert read(f"/search?{filters}").texts(TITLES) == [f"Headline {id}" for id in found]
    rows = client.get(f"/api/search?{filters}").json()["articles"]["items"]
    assert [row["id"] for row in rows] == list(found)


def test_a_day_is_the_editors_own(store, read, submit):
    store.add([article("a", 11 * 60)])
    assert "Nothing found" in read("/search?since=2016-05-14").text
    submit("/account/preferences", zone="Europe/Athens")
    assert "Headline a" in read("/search?since=2016-05-14").text


def test_backward_or_impossible_period_is_refused(read):
    assert "Swap its two dates" in read("/search?since=2016-05-14&until=2016-05-13", 400).text
    assert "until: " in read("/search?until=9999-12-31", 400).text


def test_entity_has_a_page_of_its_stories_and_companions(store, client, read):
    ann, port = Entity("Ann Lee", "PER", 1), Entity("Port/Dock", "ORG", 1)
    add_story(store, "one", entities=(ann, port), heat=2.0)
    add_story(store, "two", entities=(ann,))
    add_story(store, "other")
    page = read("/entity?name=ANN+LEE")
    assert page.texts("//h1 | //article//h2") == ["Ann Lee", "Story one", "Story two"]
    companion = read(page.root.xpath("//*[@class='names']//@href")[0])
    assert companion.texts("//h1") == ["Port/Dock"]
    assert client.get("/api/entity?name=Ann Lee").json()["companions"] == {"Port/Dock": 1}
    assert "No story has" in read("/entity?name=Nobody", 404).text
