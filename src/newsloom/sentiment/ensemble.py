"""Prediction by the paper's ensemble: a weighted sum of the SVM's and the CNN's logits."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from newsloom.sentiment.cnn import Cnn
from newsloom.sentiment.svm import LinearSvm
from newsloom.sentiment.tensors import Logits, Tensors, shaped
from newsloom.sentiment.tokens import Tokens


@dataclass(frozen=True, slots=True)
class Ensemble:
    svm: LinearSvm
    cnn: Cnn
    weights: NDArray[np.float64]
    bias: NDArray[np.float64]

    def logits(self, tokens: Tokens) -> Logits:
        parts = np.stack([self.svm.logits(tokens), self.cnn.logits(tokens)], axis=-1)
        return parts @ self.weights + self.bias

    def to_tensors(self) -> Tensors:
        return {
            **{f"svm.{name}": tensor for name, tensor in self.svm.to_tensors().items()},
            **{f"cnn.{name}": tensor for name, tensor in self.cnn.to_tensors().items()},
            "weights": self.weights,
            "bias": self.bias,
        }

    @classmethod
    def from_tensors(cls, tensors: Tensors, classes: int) -> Self:
        return cls(
            LinearSvm.from_tensors(_part(tensors, "svm."), classes),
            Cnn.from_tensors(_part(tensors, "cnn."), classes),
            shaped(tensors, "weights", 2),
            shaped(tensors, "bias", classes),
        )


def _part(tensors: Tensors, prefix: str) -> Tensors:
    return {name.removeprefix(prefix): tensors[name] for name in tensors if name.startswith(prefix)}
