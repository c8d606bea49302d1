"""Gradient descent on the CNN.

Only each filter's strongest window has a gradient, so a step costs little more than a prediction.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import ceil

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.special import softmax

from newsloom.sentiment.cnn import Activations, Cnn
from newsloom.sentiment.word_table import WordTable
from newsloom.text.encoder import Vectors

_BATCH = 50
_EPOCHS = 3
# A small corpus is gone through more often, to make up this many steps.
_FEWEST_STEPS = 200
_RATE, _WORD_RATE = 0.05, 0.02
# Dropping words regularises better than dropping half the features, as Kim does.
_DROPOUT, _WORD_DROPOUT = 0.1, 0.15
_KEPT_GAIN = 1 / np.float32(1 - _DROPOUT)


def untrained(table: WordTable, widths: tuple[int, ...], count: int, classes: int) -> Cnn:
    rng = np.random.default_rng(0)
    return Cnn(
        replace(table, vectors=table.vectors.copy()),
        np.array(widths),
        0.1 * rng.standard_normal((sum(widths), count, table.size), np.float32),
        np.zeros((len(widths), count), np.float32),
        0.01 * rng.standard_normal((len(widths) * count, classes), np.float32),
        np.zeros(classes, np.float32),
    )


def concatenated(texts: list[NDArray[np.int32]]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The rows and the bounds that `Cnn.convolve` takes."""
    return np.concatenate(texts), np.cumsum([0, *map(len, texts)])


def descend(
    cnn: Cnn,
    texts: list[NDArray[np.int32]],
    classes: NDArray[np.int64],
    weights: NDArray[np.float64],
    on_step: Callable[[int, int], None],
) -> None:
    """Train `cnn` in place by AdaGrad, on texts given as rows of its word table."""
    rng = np.random.default_rng(0)
    batches = list(_batches(len(texts), rng))
    parameters = (cnn.filters, cnn.thresholds, cnn.weights, cnn.bias)
    squares = [np.full_like(parameter, 1e-6) for parameter in parameters]
    word_squares = np.full(len(cnn.table.keys), 1e-6, np.float32)
    for step, batch in enumerate(batches):
        rows, bounds = concatenated([texts[text] for text in batch])
        rows[rng.random(len(rows)) < _WORD_DROPOUT] = -1
        activations = cnn.convolve(rows, bounds)
        kept = np.where(rng.random(activations.strengths.shape) < _DROPOUT, 0, _KEPT_GAIN)
        word_gradients, *others = gradients(cnn, activations, kept, classes[batch], weights[batch])

        decay = 1 - step / len(batches)
        for parameter, square, gradient in zip(parameters, squares, others, strict=True):
            square += gradient**2
            parameter -= _RATE * decay * gradient / np.sqrt(square)
        word_squares[activations.words] += (word_gradients**2).mean(axis=1)
        rates = _WORD_RATE * decay / np.sqrt(word_squares[activations.words, None])
        cnn.table.vectors[activations.words] -= rates * word_gradients
        on_step(step + 1, len(batches))


def gradients(
    cnn: Cnn,
    activations: Activations,
    kept: Vectors,
    classes: NDArray[np.int64],
    weights: NDArray[np.float64],
) -> tuple[Vectors, ...]:
    """The cross-entropy's gradient by the words, filters, thresholds, weights and bias."""
    strengths = activations.strengths * kept
    errors = softmax(cnn.classify(strengths), axis=1)
    errors[np.arange(len(classes)), classes] -= 1
    errors *= weights[:, None] / _BATCH
    peak_gradients = (errors @ cnn.weights.T).reshape(strengths.shape) * kept * (strengths > 0)
    vectors = cnn.table.vectors[activations.words]
    word_gradients, filter_gradients = _back_through_pooling(
        peak_gradients,
        activations.places,
        activations.tokens,
        activations.bounds,
        cnn.widths,
        vectors,
        cnn.filters,
    )
    weight_gradients = strengths.reshape(len(classes), -1).T @ errors
    return (
        word_gradients,
        filter_gradients,
        -peak_gradients.sum(axis=0),
        weight_gradients,
        errors.sum(axis=0),
    )


def _batches(texts: int, rng: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    per_epoch = ceil(texts / _BATCH)
    for _ in range(max(_EPOCHS, _FEWEST_STEPS // per_epoch)):
        yield from np.array_split(rng.permutation(texts), per_epoch)


@njit(cache=True, fastmath=True)
def _back_through_pooling(
    peak_gradients: Vectors,
    places: NDArray[np.int32],
    tokens: NDArray[np.int32],
    bounds: NDArray[np.int64],
    widths: NDArray[np.int64],
    vectors: Vectors,
    filters: Vectors,
) -> tuple[Vectors, Vectors]:
    word_gradients, filter_gradients = np.zeros_like(vectors), np.zeros_like(filters)
    first_taps = np.cumsum(widths) - widths
    for (text, group, each), gradient in np.ndenumerate(peak_gradients):
        if gradient == 0:
            continue
        start = places[text, group, each]
        for step in range(min(widths[group], bounds[text + 1] - start)):
            word, tap = tokens[start + step], first_taps[group] + step
            if word >= 0:
                for dimension in range(vectors.shape[1]):
                    word_gradients[word, dimension] += gradient * filters[tap, each, dimension]
                    filter_gradients[tap, each, dimension] += gradient * vectors[word, dimension]
    return word_gradients, filter_gradients
