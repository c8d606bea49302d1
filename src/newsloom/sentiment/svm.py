"""Prediction by the paper's linear SVM on TF-IDF."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from newsloom.sentiment.terms import Terms, terms_of
from newsloom.sentiment.tokens import tokenize


@dataclass(frozen=True, slots=True)
class TfIdf:
    """The keys of the known terms, in rising order, and the weight of each."""

    keys: NDArray[np.uint64]
    idf: NDArray[np.float32]

    def vectors(self, terms: Terms) -> csr_array:
        """One row of unit length per text. A term counts once, however often it is said."""
        # Looking the keys up in order is kinder to the processor's cache.
        order = terms.keys.argsort()
        rows, keys = terms.rows[order], terms.keys[order]
        columns = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1).astype(np.int32)
        known = self.keys[columns] == keys
        vectors = csr_array(
            (known[known], (rows[known], columns[known])), shape=(terms.texts, len(self.keys))
        )
        values = self.idf[vectors.indices].astype(np.float64)
        rows = np.repeat(np.arange(terms.texts), np.diff(vectors.indptr))
        vectors.data = values / np.sqrt(np.bincount(rows, values**2))[rows]
        return vectors


@dataclass(frozen=True, slots=True)
class LinearSvm:
    """One column of `weights` per class. Calibration is linear too, and is folded into them."""

    tfidf: TfIdf
    weights: NDArray[np.float64]
    bias: NDArray[np.float64]

    def probabilities(self, texts: Sequence[str]) -> NDArray[np.float64]:
        logits = self.tfidf.vectors(terms_of(tokenize(texts))) @ self.weights + self.bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def to_tensors(self) -> dict[str, NDArray[Any]]:
        return {
            "keys": self.tfidf.keys,
            "idf": self.tfidf.idf,
            "weights": np.ascontiguousarray(self.weights, dtype=np.float32),
            "bias": self.bias.astype(np.float32),
        }

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, NDArray[Any]], classes: int) -> Self:
        """Raises ValueError unless the tensors are those of an SVM with that many classes."""
        terms = np.size(tensors.get("keys", ()))
        shapes = {
            "keys": (terms,),
            "idf": (terms,),
            "weights": (terms, classes),
            "bias": (classes,),
        }
        for name, shape in shapes.items():
            if name not in tensors or tensors[name].shape != shape:
                raise ValueError(f"it has no tensor {name!r} of shape {shape}")
        return cls(
            TfIdf(tensors["keys"], tensors["idf"]),
            tensors["weights"].astype(np.float64),
            tensors["bias"].astype(np.float64),
        )
