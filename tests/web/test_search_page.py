import pytest

from tests.web.stock import add_story, article, post


def test_search_finds_articles_and_posts_and_names_their_story(store, read):
    add_story(store, "s", [article("a", text="The old bridge is shut."), article("b")])
    store.add([post("p", text="Bridges everywhere")])
    page = read("/search?q=bridge")
    assert page.texts("//h3") == ["Headline a"]
    assert page.texts("//mark") == ["bridge", "Bridges"]
    assert "Story: Story s" in page.texts("//*[@id='articles']")[0]
    assert "In no story" in page.texts("//*[@id='posts']")[0]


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
    shown = first.texts("//h3") + read(first.follows("articles")).texts("//h3")
    assert shown == [f"Headline {number}" for number in reversed(range(21))]


@pytest.mark.parametrize("words", ["%22", "a+OR+(", "*", "title:x", "%00", "%5C", "%ED%A0%80"])
def test_no_character_in_a_search_is_special(store, read, words):
    store.add([article("a", text="bridge")])
    assert "Nothing found" in read(f"/search?q={words}").text


def test_empty_search_asks_for_words(read):
    assert "Type a few words" in read("/search?q=+").text
