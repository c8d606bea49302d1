import numpy as np
import pytest
from scipy.special import softmax

from newsloom.sentiment.training.calibration import calibrate


def test_useful_scores_get_their_true_scale_and_bias_and_noise_gets_no_weight():
    rng = np.random.default_rng(0)
    truth = 2 * rng.standard_normal((5000, 3))
    classes = (truth + rng.gumbel(size=truth.shape)).argmax(axis=1)
    scores = [4 * (truth + np.array([1, 0, -1])), rng.standard_normal(truth.shape)]
    fitted = calibrate(scores, classes, np.ones(5000))
    assert fitted.scales == pytest.approx([0.25, 0], abs=0.04)
    assert fitted.bias == pytest.approx([-1, 0, 1], abs=0.1)


def test_a_few_examples_told_apart_do_not_make_it_certain():
    fitted = calibrate([np.array([[9.0, 0], [0, 9]] * 2)], np.array([0, 1] * 2), np.ones(4))
    assert softmax(fitted.logits, axis=1).max() == pytest.approx(0.75, abs=0.01)
