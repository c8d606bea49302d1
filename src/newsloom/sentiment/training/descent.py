"""Gradient descent on the CNN.

Only each filter's strongest window has a gradient, so a step costs little more than a prediction.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.special import softmax

from newsloom.sentiment.cnn import Cnn, Reading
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
    chance = np.random.default_rng(0)
    return Cnn(
        replace(table, vectors=table.vectors.copy()),
        np.array(widths),
        0.1 * chance.standard_normal((sum(widths), count, table.size), np.float32),
        np.zeros((len(widths), count), np.float32),
        0.01 * chance.standard_normal((len(widths) * count, classes), np.float32),
        np.zeros(classes, np.float32),
    )


def joined(texts: list[NDArray[np.int32]]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The rows and the bounds that `Cnn.read` takes."""
    return np.concatenate(texts), np.cumsum([0, *map(len, texts)])


def descend(
    cnn: Cnn,
    texts: list[NDArray[np.int32]],
    classes: NDArray[np.int64],
    weights: NDArray[np.float64],
    on_step: Callable[[int, int], None],
) -> None:
    """Train `cnn` in place by AdaGrad, on texts given as rows of its word table."""
    chance = np.random.default_rng(0)
    batches = list(_batches(len(texts), chance))
    parameters = (cnn.filters, cnn.thresholds, cnn.weights, cnn.bias)
    squares = [np.full_like(parameter, 1e-6) for parameter in parameters]
    word_squares = np.full(len(cnn.table.keys), 1e-6, np.float32)
    for step, batch in enumerate(batches):
        rows, bounds = joined([texts[text] for text in batch])
        rows[chance.random(len(rows)) < _WORD_DROPOUT] = -1
        reading = cnn.read(rows, bounds)
        kept = np.where(chance.random(reading.strengths.shape) < _DROPOUT, 0, _KEPT_GAIN)
        of_words, *others = slopes(cnn, reading, kept, classes[batch], weights[batch])

        pace = 1 - step / len(batches)
        for parameter, square, slope in zip(parameters, squares, others, strict=True):
            square += slope**2
            parameter -= _RATE * pace * slope / np.sqrt(square)
        word_squares[reading.words] += (of_words**2).mean(axis=1)
        rates = _WORD_RATE * pace / np.sqrt(word_squares[reading.words, None])
        cnn.table.vectors[reading.words] -= rates * of_words
        on_step(step + 1, len(batches))


def slopes(
    cnn: Cnn,
    reading: Reading,
    kept: Vectors,
    classes: NDArray[np.int64],
    weights: NDArray[np.float64],
) -> tuple[Vectors, ...]:
    """The cross-entropy's gradient by the words read, filters, thresholds, weights and bias."""
    strengths = reading.strengths * kept
    errors = softmax(cnn.decide(strengths), axis=1)
    errors[np.arange(len(classes)), classes] -= 1
    errors *= weights[:, None] / _BATCH
    of_peaks = (errors @ cnn.weights.T).reshape(strengths.shape) * kept * (strengths > 0)
    vectors = cnn.table.vectors[reading.words]
    of_words, of_filters = _through_windows(
        of_peaks, reading.places, reading.tokens, reading.bounds, cnn.widths, vectors, cnn.filters
    )
    of_weights = strengths.reshape(len(classes), -1).T @ errors
    return of_words, of_filters, -of_peaks.sum(axis=0), of_weights, errors.sum(axis=0)


def _batches(texts: int, chance: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    per_epoch = -(-texts // _BATCH)
    for _ in range(max(_EPOCHS, _FEWEST_STEPS // per_epoch)):
        yield from np.array_split(chance.permutation(texts), per_epoch)


@njit(cache=True, fastmath=True)
def _through_windows(
    of_peaks: Vectors,
    places: NDArray[np.int32],
    tokens: NDArray[np.int32],
    bounds: NDArray[np.int64],
    widths: NDArray[np.int64],
    vectors: Vectors,
    filters: Vectors,
) -> tuple[Vectors, Vectors]:
    of_words, of_filters = np.zeros_like(vectors), np.zeros_like(filters)
    first_taps = np.cumsum(widths) - widths
    for (text, group, each), slope in np.ndenumerate(of_peaks):
        if slope == 0:
            continue
        start = places[text, group, each]
        for step in range(min(widths[group], bounds[text + 1] - start)):
            word, tap = tokens[start + step], first_taps[group] + step
            if word >= 0:
                for dimension in range(vectors.shape[1]):
                    of_words[word, dimension] += slope * filters[tap, each, dimension]
                    of_filters[tap, each, dimension] += slope * vectors[word, dimension]
    return of_words, of_filters
