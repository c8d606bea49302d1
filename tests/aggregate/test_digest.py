import random

import pytest

from newsloom.aggregate import digest
from newsloom.settings import Settings
from tests.aggregate.ferry import AGROUND, INQUIRY, REPORTS, RESCUE
from tests.desk import article


def story_of(articles, settings=None):
    (story,) = digest({"story": articles}, settings)
    return story


@pytest.fixture(scope="module")
def story():
    return story_of(REPORTS)


def test_summary_quotes_different_facts_from_different_publishers(story):
    assert {quote.text for quote in story.summary} == {AGROUND, RESCUE, INQUIRY}
    for quote in story.summary:
        (source,) = [report for report in REPORTS if report.id == quote.article]
        assert quote.text in source.text
        assert (quote.publisher, quote.url) == (source.publisher, source.url)


def test_story_has_ten_phrases_without_furniture(story):
    assert len(story.phrases) == 10
    assert story.phrases[0] == "passenger ferry"
    shown = " ".join([story.headline, *story.phrases, *(e.name for e in story.entities)])
    assert not [word for word in ("AP", "Getty", "Post", "Tuesday", "Dahl") if word in shown]


def test_entities_count_articles(story):
    found = {(entity.name, entity.type, entity.articles) for entity in story.entities}
    assert found >= {("Norway", "LOC", 2), ("Anna Berg", "PER", 1)}


def test_wire_copies_change_neither_phrases_nor_summary(story):
    wire = REPORTS[2]
    copies = [
        article(wire.title, wire.text, hours=3 + n, publisher=f"Paper {n}", copy_of=wire.id)
        for n in range(8)
    ]
    copied = story_of(REPORTS + copies)
    assert (copied.phrases, copied.summary) == (story.phrases, story.summary)
    assert (copied.entities[0].name, copied.entities[0].articles) == ("Anna Berg", 9)


def test_copy_whose_original_is_in_another_story_still_gives_phrases():
    assert story_of([article("Ferry aground", AGROUND, copy_of="elsewhere")]).phrases


def test_summary_does_not_repeat_the_headline():
    story = story_of([article("", f"{AGROUND} {RESCUE}")])
    assert story.headline == AGROUND
    assert [quote.text for quote in story.summary] == [RESCUE]


def test_paper_method_keeps_prepositions():
    story = story_of(REPORTS, Settings().with_phrase_method("paper"))
    assert {"off Norway", "thick fog"} <= set(story.phrases)


@pytest.mark.parametrize("method", ["distinctive", "paper"])
def test_any_text_gives_a_story_whose_quotes_are_word_for_word(method):
    rng = random.Random(7)
    pieces = [
        *AGROUND.split(" "),
        *"the The Mr. U.S. Anna Berg Jr. 's - -- . . , ( ) “ ” # @x 21".split(),
        *"İ ß 森林 の ー é \u0301 🌉".split(),
        *("\n", "\n\n", "\t", "\u200b", "\xa0", "x" * 300, "https://a.example/b", RESCUE),
    ]

    def text(most):
        return "".join(
            p + rng.choice(["", " ", " "]) for p in rng.choices(pieces, k=rng.randrange(most))
        )

    stories = {
        str(n): [article(text(9), text(50), lang=lang) for _ in range(3)]
        for n, lang in enumerate(["en", "en", "ru", "ja", "xx"] * 12)
    }
    for story in digest(stories, Settings().with_phrase_method(method)):
        texts = {report.id: report.text for report in stories[story.id]}
        assert all(quote.text in texts[quote.article] for quote in story.summary)
        assert len(set(story.phrases)) == len(story.phrases) <= 10
