import numpy as np
import pytest
from scipy.special import softmax

from newsloom.sentiment.training.calibration import calibrate


def test_useful_scores_get_their_true_scale_and_bias_and_noise_gets_no_weight():
    rng = np.random.default_rng(0)
    truth = 2 * rng.standard_normal((5000, 3))
    classes = (truth + rng.gumbel(size=truth.shape)).argmax(axis=1)
    scores = [4 * (truth + np.array([1, 0, -1])), rng.standard_normal(truth.shape)]
    fitted = calibrate(scores, classes)
    assert fitted.scales == pytest.approx([0.25, 0], abs=0.04)
    assert fitted.bias == pytest.approx([-1, 0, 1], abs=0.1)


@pytest.mark.parametrize("separation", [0.5, 1, 3])
def test_each_label_is_given_to_new_examples_as_often_as_it_occurs(separation):
    rng, shares = np.random.default_rng(0), [0.1, 0.6, 0.3]
    classes = rng.choice(3, 10_000, p=shares)
    scores = separation * np.eye(3)[classes] + rng.standard_normal((10_000, 3))
    fitted = calibrate([scores[:5000]], classes[:5000])
    given = (scores[5000:] * fitted.scales + fitted.bias).argmax(axis=1)
    assert np.bincount(given) / 5000 == pytest.approx(shares, abs=0.025)


def test_a_few_examples_told_apart_do_not_make_it_certain():
    fitted = calibrate([np.array([[9.0, 0], [0, 9]] * 2)], np.array([0, 1] * 2))
    assert softmax(fitted.logits, axis=1).max() == pytest.approx(0.75, abs=0.01)
