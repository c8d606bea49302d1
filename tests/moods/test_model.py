import math
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from newsloom.moods import Bloom, Method, MoodError, explain, train
from tests.moods import transcription
from tests.moods.corpora import METHODS, examples

NEW = [text for text, _ in examples(60, seed=99)] + ["", "unheard of", "bar " * 40 + "!" * 30]


@pytest.mark.parametrize(("seed", "name"), list(enumerate(METHODS)))
def test_every_prediction_equals_the_transcription(seed, name):
    pairs, method = examples(200, seed), METHODS[name]
    model = train(*zip(*pairs, strict=True), method)
    assert model.predict(NEW) == transcription.predict(pairs, NEW, method)


@pytest.mark.parametrize("name", ["paper, regular words", "paper, crowded filter", "blend"])
def test_neighbours_and_their_distances_equal_the_transcription(name):
    pairs, method = examples(300), METHODS[name]
    corpus = transcription.RememberingCorpus([text for text, _ in pairs], method)
    training = [(corpus.vector(text), label) for text, label in pairs]
    explanations = explain(train(*zip(*pairs, strict=True), method), NEW, method.k)
    for text, explanation in zip(NEW, explanations, strict=True):
        assert [(each.distance, each.label) for each in explanation.neighbours] == [
            (round(math.sqrt(squared) / transcription.UNIT, 4), label)
            for squared, label in transcription.nearest(corpus.vector(text), training, method.k)
        ]


def test_distance_equals_one_worked_out_from_the_equations_of_the_paper():
    model = train(["red sky", "red sea!", "dry"], ["a", "b", "b"], Method("paper"))
    (found,) = explain(model, ["red"])
    # `red` weighs 1/2 on both sides; the other word and the pair weigh 1 each. There are no
    # patterns, so the mean of the largest weights is 2/3. The most words are 2, and the most ! 1.
    length, exclamation = (2 - 1) / (2 * 2 / 3), 1 / (1 * 2 / 3)
    assert [each.distance for each in found.neighbours] == pytest.approx(
        [math.hypot(1, 1, length), math.hypot(1, 1, length, exclamation)], abs=1e-4
    )


def test_prediction_does_not_depend_on_the_other_texts(model):
    assert [model.predict([text])[0] for text in NEW] == model.predict(NEW)
    assert model.predict([]) == []


def test_text_that_matches_nothing_is_neutral(model):
    assert model.predict(["Unheard of", "", "😀"]) == ["neutral"] * 3


def test_only_the_beginning_of_a_huge_text_is_read(model):
    assert model.predict(["qq " * 4000 + NEW[0], "qq " * 3000 + NEW[0]])[0] == "neutral"
    assert model.predict(["qq " * 3000 + NEW[0]]) != ["neutral"]


def test_explanation_names_neighbours_shared_features_and_voters():
    texts = ["the bus is late again", "train late again 😡", "what a sunny day", "a sunny beach"]
    model = train(texts, ["anger", "anger", "joy", "joy"])
    (found,) = explain(model, ["Ferry late again"], shown=1)
    assert (found.label, set(found.features)) == ("anger", {"late", "again", "late again"})
    (nearest,) = found.neighbours
    assert (nearest.text, nearest.label) == ("train late again", "anger")
    assert nearest.shared == ["again", "late", "late again"]


def test_explanations_have_the_labels_of_predictions(model):
    assert [each.label for each in explain(model, NEW)] == model.predict(NEW)


def test_training_post_is_its_own_nearest_neighbour(model):
    found = explain(model, model.examples["text"][:50], shown=1)
    assert [each.neighbours[0].distance for each in found] == pytest.approx([0] * 50, abs=0.01)


def test_own_markers_are_stripped_in_training_and_prediction():
    markers = {"yes": ["+1"], "no": ["-1"]}
    model = train(["a +1", "b +1", "c -1", "d -1"], ["yes", "yes", "no", "no"], markers=markers)
    assert model.predict(["+1", "-1", "1"]) == ["neutral"] * 3


def test_markers_that_are_no_list_are_refused():
    with pytest.raises(MoodError, match="list of its own markers"):
        train(["a", "b"], ["x", "y"], markers={"x": "#x"})


def test_texts_and_labels_must_pair_up():
    with pytest.raises(MoodError, match="3 texts and 2 labels"):
        train(["a", "b", "c"], ["x", "y"])


def test_empty_cell_from_pandas_is_neutral(model):
    assert model.predict([math.nan, None, NEW[0]]) == ["neutral"] * 2 + model.predict(NEW[:1])


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("one text", "Give a list"),
        (np.array([["a"]]), "whole table"),
        (pl.DataFrame({"text": ["a"]}), "whole table"),
        (["a", 7], "one is 7"),
    ],
)
def test_what_is_no_list_of_texts_is_refused(model, texts, message):
    with pytest.raises(MoodError, match=message):
        model.predict(texts)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Method("svm"),
        lambda: Method(k=0),
        lambda: Method(threshold=math.nan),
        lambda: Method(content_below=0),
        lambda: Bloom(bits=0),
        lambda: Bloom(hashes=65),
    ],
)
def test_impossible_method_is_refused(make):
    with pytest.raises(MoodError, match="Choose"):
        make()


def test_light_parts_load_neither_numba_nor_polars():
    program = "import sys, newsloom.cli.moods; sys.exit(bool({'numba', 'polars'} & {*sys.modules}))"
    subprocess.run([sys.executable, "-c", program], check=True)
