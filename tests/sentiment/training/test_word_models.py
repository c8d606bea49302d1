import pytest

from newsloom.errors import ModelError, NewsloomError
from newsloom.sentiment import Passage, load_model
from newsloom.sentiment.folders import save_model
from newsloom.sentiment.passages import Example
from newsloom.sentiment.training.corpus import languages_of, split
from newsloom.sentiment.training.word_models import train_word_model
from tests.opinions import CUES, examples

KINDS = ["svm", "cnn", "ensemble"]


@pytest.fixture
def train(tmp_path):
    def train(kind, rows, lang="en", vectors=None):
        trained = train_word_model(kind, *split(rows), [lang], vectors)
        save_model(trained.model, "", tmp_path / "model")
        return load_model(tmp_path / "model")

    return train


def labels(model, texts):
    return [sentiment.label for sentiment in model.predict(texts)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("taught", [list(CUES), ["negative", "positive"]])
def test_saved_model_predicts_what_it_was_taught(train, kind, taught):
    model = train(kind, examples(0, dict.fromkeys(taught, 30)))
    assert labels(model, [f"town day {CUES[label]}" for label in taught]) == taught
    assert set(labels(model, ["", "unheard of"])) <= set(taught)


@pytest.mark.parametrize("kind", KINDS)
def test_probabilities_take_account_of_how_rare_a_label_is(train, kind):
    model = train(kind, examples(0, {"negative": 700, "positive": 2800}, noise=0.4))
    answers = model.predict([each.passage for each in examples(2, {"negative": 100})])
    mean = sum(answer.probabilities["negative"] for answer in answers) / len(answers)
    # The cue is in 80% of the negative texts and in 20% of four times as many positive ones.
    assert mean == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("kind", ["svm", "cnn"])
def test_pretrained_vectors_carry_over_to_words_that_training_never_saw(train, tmp_path, kind):
    file = tmp_path / "glove.txt"
    file.write_text("grim 1 0 0\ndire 1 .1 0\njolly 0 1 0\nmerry .1 1 0\nday 0 0 1\n")
    model = train(kind, examples(0, {"negative": 30, "positive": 30}), vectors=file)
    assert labels(model, ["our dire day", "our merry day"]) == ["negative", "positive"]


def test_vectors_of_another_language_are_refused(train, tmp_path):
    (tmp_path / "ru.txt").write_text("день 1 0 0\nночь 0 1 0\n", "utf-8")
    with pytest.raises(ModelError, match="hardly any word"):
        train("svm", examples(0, dict.fromkeys(CUES, 9)), vectors=tmp_path / "ru.txt")


@pytest.mark.parametrize(("lang", "learned"), [("en", False), ("de", True)])
def test_capitalised_word_is_a_name_and_not_learned_except_in_german(train, lang, learned):
    rows = examples(0, dict.fromkeys(CUES, 30))
    rows += [Example(Passage(f"the Marlowe plan {n}"), "negative") for n in range(30)]
    known, unknown = train("svm", rows, lang).predict(["the Marlowe plan", "the Quimby plan"])
    assert (known != unknown) == learned


def test_corpus_has_the_languages_of_more_than_a_few_strays():
    german = "Das ist eine schreckliche Entscheidung der Regierung"
    texts = [(german, None)] * 20 + [("oui", "fr")] * 10 + [("sí", "es")]
    assert languages_of(texts, "en") == ["de", "fr"]


def test_split_gives_both_parts_every_label_and_no_text_to_both():
    training, validation = split(examples(0, {"negative": 3, "positive": 200}) * 2)
    assert {each.label for each in training} == {each.label for each in validation}
    assert {each.passage for each in training}.isdisjoint(each.passage for each in validation)


@pytest.mark.parametrize("counts", [{}, {"positive": 50}, {"negative": 2, "positive": 50}])
def test_too_few_labels_or_texts_are_refused(counts):
    with pytest.raises(NewsloomError, match="two or three labels"):
        split(examples(0, counts))


def test_reposts_of_a_text_stay_on_its_side_of_the_split():
    forms = ["post {0}", "RT @ann: post {0}", "Post {0}! https://example.org/{0}"]
    rows = [
        Example(Passage(form.format(n)), ["negative", "positive"][n % 2], weight=n)
        for n in range(60)
        for form in forms
    ]
    training, validation = ({each.weight for each in side} for side in split(rows))
    assert validation
    assert training.isdisjoint(validation)


@pytest.mark.parametrize("texts", [3, 40])
def test_texts_that_each_have_two_targets_and_labels_can_be_split(texts):
    rows = [
        Example(Passage(f"Ann beat Bo {n}", target), label)
        for n in range(texts)
        for target, label in [((0, 3), "positive"), ((9, 11), "negative")]
    ]
    for side in split(rows):
        assert {each.label for each in side} == {"negative", "positive"}


def test_chinese_is_learned_though_it_has_no_spaces(train):
    rows = [
        Example(Passage(f"这个决定非常{word}第{number}次"), label)
        for word, label in [("糟糕", "negative"), ("精彩", "positive")]
        for number in "一二三四五六七八九十"
    ]
    assert labels(train("svm", rows, "zh"), ["比赛很糟糕", "比赛很精彩"]) == [
        "negative",
        "positive",
    ]


def test_vectors_that_are_no_numbers_are_refused(train, tmp_path):
    (tmp_path / "glove.txt").write_text("grim nan 0\njolly 0 1\nday 1 1\n")
    with pytest.raises(ModelError, match="no numbers"):
        train("svm", examples(0, dict.fromkeys(CUES, 9)), vectors=tmp_path / "glove.txt")
