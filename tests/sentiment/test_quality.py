import numpy as np
import pytest
from sklearn import metrics

from newsloom.records import Sentiment
from newsloom.sentiment.quality import judged_quality, quality_of

LABELS = ("negative", "neutral", "positive")
LUKEWARM = Sentiment("neutral", {"negative": 0.1, "neutral": 0.6, "positive": 0.3})


def test_scores_equal_those_of_scikit_learn():
    right, given = np.random.default_rng(0).choice(3, (2, 200), p=[0.1, 0.3, 0.6])
    quality = quality_of(LABELS, right, given)
    assert quality.accuracy == pytest.approx(metrics.accuracy_score(right, given))
    assert quality.macro_recall == pytest.approx(metrics.balanced_accuracy_score(right, given))
    assert quality.macro_f1 == pytest.approx(metrics.f1_score(right, given, average="macro"))
    assert quality.classes["neutral"].share == np.mean(right == 1)
    assert quality.classes["neutral"].predicted_share == np.mean(given == 1)
    assert quality.confusion["negative"]["positive"] == metrics.confusion_matrix(right, given)[0, 2]


def test_table_of_two_sides_takes_the_likelier_side():
    quality = judged_quality([("positive", LUKEWARM), ("negative", LUKEWARM)])
    assert (quality.classes["positive"].recall, quality.classes["negative"].recall) == (1, 0)


def test_neutral_answer_is_wrong_where_the_table_could_have_said_neutral():
    assert judged_quality([("positive", LUKEWARM), ("neutral", LUKEWARM)]).accuracy == 0.5


def test_rows_whose_label_the_model_lacks_are_left_out():
    sure = Sentiment("positive", {"negative": 0.1, "positive": 0.9})
    assert judged_quality([(label, sure) for label in LABELS]).examples == 2
