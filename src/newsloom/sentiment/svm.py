"""Prediction by the paper's linear SVM, on TF-IDF or on mean word vectors."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from newsloom.sentiment.tensors import Logits, Tensors, shaped
from newsloom.sentiment.terms import terms_of
from newsloom.sentiment.tokens import Tokens, find_keys
from newsloom.sentiment.word_table import WordTable


@dataclass(frozen=True, slots=True)
class TfIdf:
    """The keys of the known terms, in rising order, and the weight of each."""

    keys: NDArray[np.uint64]
    idf: NDArray[np.float32]

    @property
    def size(self) -> int:
        return len(self.keys)

    def features(self, tokens: Tokens) -> csr_array:
        terms = terms_of(tokens)
        columns = find_keys(self.keys, terms.keys)
        known = columns >= 0
        cells = (terms.rows[known], columns[known])
        return self.weigh(csr_array((known[known], cells), shape=(terms.texts, self.size)))

    def weigh(self, presence: csr_array) -> csr_array:
        """Rows of unit length. A term counts once, however often it is said."""
        values = self.idf[presence.indices].astype(np.float64)
        rows = np.repeat(np.arange(presence.shape[0]), np.diff(presence.indptr))
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        return csr_array((values, presence.indices, presence.indptr), shape=presence.shape)

    def to_tensors(self) -> Tensors:
        return {"keys": self.keys, "idf": self.idf}

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> Self:
        keys = shaped(tensors, "keys", None)
        return cls(keys, shaped(tensors, "idf", len(keys)))


@dataclass(frozen=True, slots=True)
class LinearSvm:
    """One column of `weights` per class. Calibration is linear too, and is folded into them."""

    vectoriser: TfIdf | WordTable
    weights: NDArray[np.float64]
    bias: NDArray[np.float64]

    def logits(self, tokens: Tokens) -> Logits:
        return np.asarray(self.vectoriser.features(tokens) @ self.weights + self.bias)

    def to_tensors(self) -> Tensors:
        return {
            **self.vectoriser.to_tensors(),
            "weights": np.ascontiguousarray(self.weights, dtype=np.float32),
            "bias": self.bias.astype(np.float32),
        }

    @classmethod
    def from_tensors(cls, tensors: Tensors, classes: int) -> Self:
        vectoriser = (WordTable if "vectors" in tensors else TfIdf).from_tensors(tensors)
        return cls(
            vectoriser,
            shaped(tensors, "weights", vectoriser.size, classes).astype(np.float64),
            shaped(tensors, "bias", classes).astype(np.float64),
        )
