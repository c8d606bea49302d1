"""Prediction by Kim's convolutional network: filters of several widths, each at its strongest."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import njit
from numpy.typing import NDArray

from newsloom.sentiment.tensors import Logits, Tensors, shaped
from newsloom.sentiment.tokens import Tokens, text_bounds
from newsloom.sentiment.word_table import WordTable
from newsloom.text.encoder import Vectors


@dataclass(frozen=True, slots=True)
class Activations:
    """What the filters found in some texts, and where."""

    # The distinct rows of the word table, and for each token its place among them or -1.
    words: NDArray[np.int32]
    tokens: NDArray[np.int32]
    bounds: NDArray[np.int64]
    # Both by text, width and filter. A place is that of a window's first token.
    strengths: Vectors
    places: NDArray[np.int32]


@dataclass(frozen=True, slots=True)
class Cnn:
    """`filters` is by tap, filter and dimension. Each width has as many taps as it is wide."""

    table: WordTable
    widths: NDArray[np.int64]
    filters: Vectors
    thresholds: Vectors
    weights: Vectors
    bias: Vectors

    def logits(self, tokens: Tokens) -> Logits:
        return self.classify(self.convolve(self.table.rows(tokens), text_bounds(tokens)).strengths)

    def convolve(self, rows: NDArray[np.int32], bounds: NDArray[np.int64]) -> Activations:
        # Words repeat, so each is multiplied with the filters once and windows only add up.
        words = np.unique(rows[rows >= 0])
        tokens = np.where(rows >= 0, words.searchsorted(rows), -1).astype(np.int32)
        taps, count, size = self.filters.shape
        responses = self.table.vectors[words] @ self.filters.reshape(-1, size).T
        peaks, places = _max_pool(responses.reshape(-1, taps, count), tokens, bounds, self.widths)
        return Activations(words, tokens, bounds, np.maximum(peaks - self.thresholds, 0), places)

    def classify(self, strengths: Vectors) -> Logits:
        return strengths.reshape(-1, len(self.weights)) @ self.weights + self.bias

    def to_tensors(self) -> Tensors:
        own = ("widths", "filters", "thresholds", "weights", "bias")
        return {**self.table.to_tensors(), **{name: getattr(self, name) for name in own}}

    @classmethod
    def from_tensors(cls, tensors: Tensors, classes: int) -> Self:
        table, widths = WordTable.from_tensors(tensors), shaped(tensors, "widths", None)
        if widths.min() < 1:
            raise ValueError("a filter has no width")
        filters = shaped(tensors, "filters", sum(widths.tolist()), None, table.size)
        thresholds = shaped(tensors, "thresholds", len(widths), filters.shape[1])
        weights = shaped(tensors, "weights", thresholds.size, classes)
        return cls(table, widths, filters, thresholds, weights, shaped(tensors, "bias", classes))


@njit(cache=True, nogil=True)
def _max_pool(
    responses: Vectors,
    tokens: NDArray[np.int32],
    bounds: NDArray[np.int64],
    widths: NDArray[np.int64],
) -> tuple[Vectors, NDArray[np.int32]]:
    """Each filter's greatest response in each text. A window may reach past the text's end."""
    count = responses.shape[2]
    peaks = np.full((len(bounds) - 1, len(widths), count), -np.inf, np.float32)
    places = np.zeros(peaks.shape, np.int32)
    window = np.empty(count, np.float32)
    for text in range(len(bounds) - 1):
        end, first_tap = bounds[text + 1], 0
        for group, width in enumerate(widths):
            peak, place = peaks[text, group], places[text, group]
            for start in range(bounds[text], end):
                window[:] = 0
                for step in range(min(width, end - start)):
                    if tokens[start + step] >= 0:
                        response = responses[tokens[start + step], first_tap + step]
                        for each in range(count):
                            window[each] += response[each]
                for each in range(count):
                    place[each] = np.int32(start) if window[each] > peak[each] else place[each]
                    peak[each] = max(window[each], peak[each])
            first_tap += width
    return peaks, places
