"""A vector for each known word."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from newsloom.sentiment.tensors import Tensors, shaped
from newsloom.sentiment.tokens import Tokens, find_keys, text_bounds
from newsloom.text.encoder import Vectors, unit_rows


@dataclass(frozen=True, slots=True)
class WordTable:
    """The keys of the words, in rising order, and a row of `vectors` for each."""

    keys: NDArray[np.uint64]
    vectors: Vectors

    @property
    def size(self) -> int:
        return int(self.vectors.shape[1])

    def rows(self, tokens: Tokens) -> NDArray[np.int32]:
        """-1 for an unknown word."""
        return find_keys(self.keys, tokens["form"])

    def features(self, tokens: Tokens) -> Vectors:
        """The direction of each text's mean vector."""
        rows, bounds = self.rows(tokens), text_bounds(tokens)
        counts = csr_array(
            (rows >= 0, rows.clip(0), bounds), (len(bounds) - 1, len(self.keys)), np.float32
        )
        return unit_rows(counts @ self.vectors)

    def to_tensors(self) -> Tensors:
        return {"keys": self.keys, "vectors": self.vectors.astype(np.float16)}

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> Self:
        keys = shaped(tensors, "keys", None)
        return cls(keys, shaped(tensors, "vectors", len(keys), None).astype(np.float32))
