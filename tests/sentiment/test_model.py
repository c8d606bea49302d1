import subprocess
import sys

import pytest

from newsloom.sentiment import Passage, load_model


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("This is good", "positive"),
        ("This is not good", "negative"),
        ("I'm not happy about this", "negative"),
        ("The vote is on Tuesday", "neutral"),
        ("the new plan 👏", "positive"),
        ("the new plan 👎", "negative"),
        ("the new plan :(", "negative"),
    ],
)
def test_shipped_model_reads_words_negation_and_faces(model, text, label):
    [sentiment] = model.predict([text])
    assert sentiment.label == label
    assert sum(sentiment.probabilities.values()) == pytest.approx(1, abs=1e-3)


def test_two_people_in_one_sentence_can_get_opposite_stances(model):
    text = "Smith is wonderful, but Jones is a disgusting liar"
    answers = model.predict([Passage(text, (0, 5)), Passage(text, (24, 29))])
    assert [answer.label for answer in answers] == ["positive", "negative"]


def test_a_name_does_not_turn_a_plain_statement(model):
    names = ["Trump", "Obama", "Israel", "Zzyzx"]
    answers = model.predict([f"The report on {name} comes out on Tuesday" for name in names])
    assert {answer.label for answer in answers} == {"neutral"}


def test_answer_does_not_depend_on_the_rest_of_the_batch(model):
    texts = ["Fine", "", "An awful, awful day " * 60, "cut \ud83d", "Fine", "« quoted »"]
    assert model.predict(texts) == [model.predict([text])[0] for text in texts]
    assert model.predict([]) == []


def test_shipped_model_needs_neither_the_train_extra_nor_the_word_models_libraries():
    program = (
        "import sys, newsloom.sentiment as s; s.load_model().predict(['a']);"
        "sys.exit(bool({'sklearn', 'torch', 'numba', 'scipy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
