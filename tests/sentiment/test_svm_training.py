import random

import pytest

from newsloom.errors import NewsloomError
from newsloom.sentiment.model import load_model, save_model
from newsloom.sentiment.svm_training import C_GRID, Example, train_svm

CUES = {"negative": "grim", "neutral": "plain", "positive": "jolly"}
FILLER = ["day", "vote", "road", "town", "plan", "match"]


def examples(seed, counts, noise=0.0):
    """Each text has its label's cue, or with the chance `noise` any cue."""
    rng = random.Random(seed)
    return [
        Example(" ".join([*rng.sample(FILLER, 2), CUES[cue]]), label)
        for label, count in counts.items()
        for cue in (rng.choice([*counts]) if rng.random() < noise else label for _ in range(count))
    ]


@pytest.mark.parametrize("labels", [list(CUES), ["negative", "positive"]])
def test_trained_model_predicts_its_labels_after_saving_and_loading(tmp_path, labels):
    counts = dict.fromkeys(labels, 30)
    trained = train_svm(examples(0, counts), examples(1, counts), ["xx"])
    save_model(trained.model, tmp_path)
    model = load_model(tmp_path)
    sentiments = model.predict([f"town day {CUES[label]}" for label in labels])
    assert [sentiment.label for sentiment in sentiments] == labels
    assert model.languages == {"xx"}
    assert tuple(trained.recall_by_c) == C_GRID


def test_probabilities_are_calibrated_as_if_the_classes_were_equally_common():
    counts = {"negative": 500, "positive": 3000}
    model = train_svm(examples(0, counts, 0.4), examples(1, counts, 0.4), ["en"]).model
    probes = examples(2, {"negative": 100})
    chances = [s.probabilities["negative"] for s in model.predict([p.text for p in probes])]
    assert sum(chances) / len(chances) == pytest.approx(0.8, abs=0.05)


def test_name_seen_only_in_negative_texts_is_not_learned():
    counts = dict.fromkeys(CUES, 30)
    training = examples(0, counts) + [Example("the grim Marlowe plan", "negative")] * 30
    model = train_svm(training, examples(1, counts), ["en"]).model
    known, unknown = model.predict(["the Marlowe plan", "the Quimby plan"])
    assert known == unknown


def test_label_missing_from_validation_is_refused():
    with pytest.raises(NewsloomError, match="same labels"):
        train_svm(examples(0, dict.fromkeys(CUES, 5)), examples(1, {"neutral": 5}), ["en"])
