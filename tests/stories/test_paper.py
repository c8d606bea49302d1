from math import sqrt

import numpy as np
import pytest

from newsloom.settings import Settings
from newsloom.stories import Loom
from newsloom.stories.paper import word_movers_distance
from tests.desk import article, post

VECTORS = {"film": [1, 0, 0], "movie": [0.8, 0.6, 0], "cheese": [0, 0, 1]}


def vector(word):
    return np.float32(VECTORS[word]) if word in VECTORS else None


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ("film cheese", "cheese film", 0),
        ("film", "cheese", 1),
        ("film cheese", "movie cheese unknown", sqrt(0.2) / 2),
        ("film film cheese", "film", 1 / 3),
    ],
)
def test_word_movers_distance_is_the_cheapest_way_to_move_the_words(first, second, distance):
    moved = word_movers_distance(first.split(), second.split(), vector)
    assert moved == pytest.approx(distance, abs=1e-3)


def test_title_without_a_known_word_has_no_distance():
    assert word_movers_distance(["unknown"], ["film"], vector) is None


def weave(method, articles, **settings):
    loom = Loom(Settings(stories={"method": method, **settings}))
    loom.add(articles)
    return loom


NEWS = [
    article("Ferry runs aground near Kestwick harbour", "The ferry hit a sandbank.", hours=0),
    article("Central bank raises interest rates", "Mortgages will cost more.", hours=1),
    article("Kestwick ferry aground on sandbank", "The ferry missed the harbour.", hours=2),
]


@pytest.mark.parametrize("method", ["paper", "tfidf", "jaccard"])
def test_article_joins_the_story_of_its_nearest_article(method):
    ferry, bank = weave(method, NEWS).stories().values()
    assert [each.id for each in ferry] == [NEWS[0].id, NEWS[2].id]
    assert ferry[1].placement.nearest == NEWS[0].id
    assert bank[0].placement.rule == "found"


def test_distance_is_the_mean_of_the_text_and_title_distances():
    placement = next(iter(weave("paper", NEWS).stories().values()))[1].placement
    distances = placement.evidence
    assert 1 - placement.score == pytest.approx(
        (distances["text_distance"] + distances["title_distance"]) / 2
    )


def test_jaccard_distance_is_that_of_the_sets_of_lemmas():
    placement = next(iter(weave("jaccard", NEWS).stories().values()))[1].placement
    assert placement.evidence == {"text_distance": pytest.approx(1 - 5 / 9)}


def test_word_vectors_come_from_the_file_that_the_settings_name(tmp_path):
    (tmp_path / "glove.txt").write_text("ferry 1 0\n")
    ferry = next(iter(weave("paper", NEWS, word_vectors=tmp_path / "glove.txt").stories().values()))
    assert ferry[1].placement.evidence["title_distance"] == 0


def test_posts_are_linked_by_the_same_algorithm():
    loom = weave("paper", NEWS)
    linked, unlinked, wordless = loom.link(
        [post("Kestwick ferry aground on a sandbank?"), post("My cat is asleep"), post("!")]
    )
    assert linked.story == next(iter(loom.stories()))
    assert unlinked is wordless is None
