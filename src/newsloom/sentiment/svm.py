"""Prediction by the paper's linear SVM on TF-IDF."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from newsloom.sentiment.terms import terms_of


@dataclass(frozen=True, slots=True)
class TfIdf:
    """`columns` numbers the known terms from 0, in its own order."""

    columns: Mapping[str, int]
    idf: NDArray[np.float32]

    def vectors(self, documents: Iterable[set[str]]) -> csr_array:
        """One row of unit length per set of terms. A term counts once, however often it is said."""
        found: list[int] = []
        ends = [0]
        for terms in documents:
            found.extend(map(self.columns.get, terms, repeat(-1)))
            ends.append(len(found))
        columns = np.array(found, dtype=np.int32)
        rows = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
        known = columns >= 0
        rows, columns = rows[known], columns[known]
        values = self.idf[columns].astype(np.float64)
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        return csr_array((values, (rows, columns)), shape=(len(ends) - 1, len(self.idf)))


@dataclass(frozen=True, slots=True)
class LinearSvm:
    """One column of `weights` per class. Calibration is linear too, and is folded into them."""

    tfidf: TfIdf
    weights: NDArray[np.float64]
    bias: NDArray[np.float64]

    def probabilities(self, texts: Sequence[str]) -> NDArray[np.float64]:
        logits = self.tfidf.vectors(map(terms_of, texts)) @ self.weights + self.bias
        odds: NDArray[np.float64] = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def to_tensors(self) -> dict[str, NDArray[Any]]:
        return {
            "terms": np.frombuffer("\n".join(self.tfidf.columns).encode(), dtype=np.uint8),
            "idf": self.tfidf.idf,
            "weights": np.ascontiguousarray(self.weights, dtype=np.float32),
            "bias": self.bias.astype(np.float32),
        }

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, NDArray[Any]], classes: int) -> Self:
        """Raises ValueError unless the tensors are those of an SVM with that many classes."""
        terms = bytes(tensors.get("terms", b"")).decode().split("\n")
        shapes = {"idf": (len(terms),), "weights": (len(terms), classes), "bias": (classes,)}
        for name, shape in shapes.items():
            if name not in tensors or tensors[name].shape != shape:
                raise ValueError(f"it has no tensor {name!r} of shape {shape}")
        return cls(
            TfIdf({term: column for column, term in enumerate(terms)}, tensors["idf"]),
            tensors["weights"].astype(np.float64),
            tensors["bias"].astype(np.float64),
        )
