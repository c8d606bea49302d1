"""MR-SAT as a scikit-learn classifier of texts."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from newsloom.extras import needing
from newsloom.moods.labels import DEFAULT_LABELS, LabelSet
from newsloom.moods.method import DEFAULT_METHOD, NEUTRAL, Bloom, Method, MethodName
from newsloom.moods.model import train

with needing("train"):
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.validation import check_is_fitted, column_or_1d


class MoodClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A text with no match gets `neutral`: by default the class of that name, or else the largest.

    So predictions stay among `classes_`, as scikit-learn's scorers expect.
    """

    def __init__(
        self,
        method: MethodName = DEFAULT_METHOD.name,
        *,
        k: int = DEFAULT_METHOD.k,
        threshold: float = DEFAULT_METHOD.threshold,
        frequent_above: float = DEFAULT_METHOD.frequent_above,
        content_below: float = DEFAULT_METHOD.content_below,
        bloom_bits: int | None = None,
        bloom_hashes: int = Bloom().hashes,
        markers: LabelSet | None = None,
        neutral: object = None,
    ) -> None:
        self.method = method
        self.k = k
        self.threshold = threshold
        self.frequent_above = frequent_above
        self.content_below = content_below
        self.bloom_bits = bloom_bits
        self.bloom_hashes = bloom_hashes
        self.markers = markers
        self.neutral = neutral

    def fit(self, X: Iterable[str], y: ArrayLike) -> Self:  # noqa: N803
        bloom = None if self.bloom_bits is None else Bloom(self.bloom_bits, self.bloom_hashes)
        bounds = (self.frequent_above, self.content_below)
        method = Method(self.method, self.k, self.threshold, *bounds, bloom)
        labels = column_or_1d(y)
        self.classes_, sizes = np.unique(labels, return_counts=True)
        self.model_ = train(X, map(str, labels), method, self.markers or DEFAULT_LABELS)
        self._answers = {str(label): label for label in self.classes_}
        self._answers.setdefault(
            NEUTRAL, self.classes_[sizes.argmax()] if self.neutral is None else self.neutral
        )
        return self

    def predict(self, X: Iterable[str]) -> NDArray[Any]:  # noqa: N803
        check_is_fitted(self)
        return np.array([self._answers[label] for label in self.model_.predict(X)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
