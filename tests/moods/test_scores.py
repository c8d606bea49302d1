import numpy as np
import pytest
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from newsloom.moods.evaluation.scores import Scores, confusion_of
from newsloom.moods.model import name_winners


@pytest.mark.parametrize("labels", [("a", "b", "c"), ("a", "neutral", "z")])
def test_scores_equal_scikit_learns_with_no_match_as_neutral(labels):
    rng = np.random.default_rng(0)
    truth, predicted = rng.integers(0, 3, 200), rng.integers(-1, 3, 200)
    scores = Scores(labels, confusion_of(truth, predicted, 3))
    named = name_winners(truth, labels), name_winners(predicted, labels)
    expected = precision_recall_fscore_support(*named, labels=labels)
    assert np.allclose([scores.precisions, scores.recalls, scores.f1s, scores.sizes], expected)
    assert scores.accuracy == accuracy_score(*named)
    assert scores.no_match == (predicted == -1).mean()
