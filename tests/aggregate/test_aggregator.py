import random

import pytest

from newsloom.aggregate import Tally, digest, unpack_tally
from newsloom.phrases import PhraseReader
from newsloom.pipeline.aggregator import Aggregator
from newsloom.records import Placement
from newsloom.settings import Settings
from newsloom.store import Update
from tests.aggregate.ferry import REPORTS
from tests.desk import analyse, article


@pytest.fixture(scope="module")
def reader():
    return PhraseReader()


def place(store, reader, story, *articles):
    """Puts tagged articles into a story, and has a newly started aggregator catch up."""
    store.add(articles)
    changes = {"placement": Placement(story, "editor")}
    tagged = zip(articles, reader.read(articles), strict=True)
    store.advance("sketch", [Update(a.id, changes, None, {"tags": t.pack()}) for a, t in tagged])
    Aggregator(store, reader).catch_up()
    return store.story(story)


def test_story_built_an_article_at_a_time_is_the_story_built_at_once(store, reader):
    for report in REPORTS:
        story = place(store, reader, "s", report)
    assert [story] == digest({"s": REPORTS})


def test_only_the_new_article_is_read(store, reader, monkeypatch):
    place(store, reader, "s", *REPORTS[:2])
    asked, articles = [], store.articles
    monkeypatch.setattr(store, "articles", lambda ids: asked.extend(ids) or articles(ids))
    assert place(store, reader, "s", REPORTS[2]).articles == 3
    assert asked == [REPORTS[2].id]


def test_change_of_method_rereads_a_story_when_it_next_changes(store, reader):
    paper = Settings().with_phrase_method("paper")
    place(store, reader, "s", *REPORTS[:2])
    assert [place(store, PhraseReader(paper), "s", REPORTS[2])] == digest({"s": REPORTS}, paper)


def test_background_is_rebuilt_from_the_store(store, reader):
    report = article("", "The city council debated the old bridge.")
    assert digest({"s": [report]})[0].phrases == ("city council", "old bridge")
    for number in range(5):
        place(store, reader, f"other {number}", article("", "The city council met.", hours=number))
    assert place(store, reader, "s", report).phrases == ("old bridge", "city council")


def test_pipeline_leaves_tags_and_describes_the_story(store):
    analyse(store, REPORTS[0])
    (story,) = store.all_stories()
    assert store.attachments("tags", [REPORTS[0].id])
    assert story.headline == "Passenger ferry stranded"
    assert "passenger ferry" in story.phrases


def test_tally_stops_growing(reader):
    rng = random.Random(3)

    def sentence():
        words = ("".join(rng.choices("bcdfglmnprst", k=7)) for _ in range(9))
        return " y ".join(words).capitalize() + "."

    reports = [article(sentence(), f"{sentence()} {sentence()}", lang="es") for _ in range(400)]
    tally, sizes = Tally(), []
    for report, tags in zip(reports, reader.read(reports), strict=True):
        tally.add(report, tags)
        sizes.append(len(tally.pack()))
    assert max(sizes) < 1.2 * max(sizes[:40])


@pytest.mark.parametrize("packed", [None, b"\xc1", Tally(format=1).pack(), Tally(recipe=5).pack()])
def test_tally_of_another_format_or_recipe_is_not_used(packed):
    assert unpack_tally(packed, 0) is None
