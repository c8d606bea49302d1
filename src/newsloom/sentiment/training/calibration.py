"""Turning scores into logits that give each label as often as it occurs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp, softmax

from newsloom.sentiment.tensors import Logits

# Keeps a few held-out examples from outvoting all that was trained on.
_PULL_ON_BIASES = 2.0
_LEAST_SCALE = 0.01
# A softmax this sharp counts the winning labels, and still has a gradient.
_SHARPNESS = 20


@dataclass(frozen=True, slots=True)
class Calibration:
    """`logits` is the scores, each times its scale, plus `bias`. `loss` rates the scores."""

    scales: NDArray[np.float64]
    bias: NDArray[np.float64]
    logits: Logits
    loss: float


def calibrate(scores: Sequence[Logits], classes: NDArray[np.int64]) -> Calibration:
    """A scale for each model's scores of held-out examples, and a bias for each class."""
    likeliest = _by_likelihood(np.stack(scores, axis=-1).astype(np.float64), classes)
    shift = _shift_to_true_counts(likeliest.logits, classes)
    return replace(likeliest, bias=likeliest.bias + shift, logits=likeliest.logits + shift)


def _by_likelihood(scores: NDArray[np.float64], classes: NDArray[np.int64]) -> Calibration:
    examples, labels, models = scores.shape
    # Platt's smoothing: examples that are all told apart do not show that no error will come.
    doubt = 1 / (np.bincount(classes)[classes, None] + labels)
    answers = np.eye(labels)[classes] * (1 - labels * doubt) + doubt

    def loss_and_gradient(values: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scales, bias = values[:models], values[models:]
        logs = log_softmax(scores @ scales + bias, axis=1)
        errors = np.exp(logs) - answers
        loss = -(answers * logs).sum() + _PULL_ON_BIASES * bias @ bias / 2
        gradient = np.einsum("el,elm->m", errors, scores), errors.sum(0) + _PULL_ON_BIASES * bias
        return loss / examples, np.concatenate(gradient) / examples

    start = np.repeat([1 / models, 0], [models, labels])
    limits = [(_LEAST_SCALE, None)] * models + [(None, None)] * labels
    best = minimize(loss_and_gradient, start, jac=True, bounds=limits)
    scales, bias = best.x[:models], best.x[models:]
    return Calibration(scales, bias, scores @ scales + bias, float(best.fun))


def _shift_to_true_counts(logits: Logits, classes: NDArray[np.int64]) -> NDArray[np.float64]:
    """What to add to each class's logit, so that it wins as many examples as it has.

    A reaction is a count of labels. With equal class weights a rare label wins too often, and by
    likelihood alone too seldom.
    """
    counts = np.bincount(classes)

    def loss_and_gradient(shift: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        sharp = _SHARPNESS * (logits + shift)
        loss = logsumexp(sharp, axis=1).sum() / _SHARPNESS - counts @ shift
        surplus = softmax(sharp, axis=1).sum(axis=0) - counts
        return loss + _PULL_ON_BIASES * shift @ shift / 2, surplus + _PULL_ON_BIASES * shift

    return np.asarray(minimize(loss_and_gradient, np.zeros(len(counts)), jac=True).x)
