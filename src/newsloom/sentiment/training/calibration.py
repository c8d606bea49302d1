"""Turning scores into logits whose softmax can be taken as probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from newsloom.sentiment.tensors import Logits

# Keeps a few held-out examples from outvoting all that was trained on.
_PULL_ON_BIASES = 2.0
_LEAST_SCALE = 0.01


@dataclass(frozen=True, slots=True)
class Calibration:
    """`logits` is the scores, each times its scale, plus `bias`. `loss` is their cross-entropy."""

    scales: NDArray[np.float64]
    bias: NDArray[np.float64]
    logits: Logits
    loss: float


def calibrate(
    scores: Sequence[Logits], classes: NDArray[np.int64], weights: NDArray[np.float64]
) -> Calibration:
    """A scale for each model's scores of held-out examples, and a bias for each class."""
    stacked = np.stack(scores, axis=-1).astype(np.float64)
    examples, labels, models = stacked.shape
    weights = balanced(classes, weights)
    # Platt's smoothing: examples that are all told apart do not show that no error will come.
    doubt = 1 / (np.bincount(classes)[classes, None] + labels)
    answers = np.eye(labels)[classes] * (1 - labels * doubt) + doubt

    def loss_and_slope(values: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scales, bias = values[:models], values[models:]
        logs = log_softmax(stacked @ scales + bias, axis=1)
        errors = (np.exp(logs) - answers) * weights[:, None]
        loss = -weights @ (answers * logs).sum(axis=1) + _PULL_ON_BIASES * bias @ bias / 2
        slopes = np.einsum("el,elm->m", errors, stacked), errors.sum(0) + _PULL_ON_BIASES * bias
        return loss / examples, np.concatenate(slopes) / examples

    start = np.repeat([1 / models, 0], [models, labels])
    limits = [(_LEAST_SCALE, None)] * models + [(None, None)] * labels
    best = minimize(loss_and_slope, start, jac=True, bounds=limits)
    scales, bias = best.x[:models], best.x[models:]
    return Calibration(scales, bias, stacked @ scales + bias, float(best.fun))


def balanced(classes: NDArray[np.int64], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """The weights with a mean of 1 and the same total in every class.

    How common a class is in a corpus says nothing about how common it is in a story's reaction.
    """
    totals = np.bincount(classes, weights)
    return np.asarray(weights * len(weights) / np.count_nonzero(totals) / totals[classes])
