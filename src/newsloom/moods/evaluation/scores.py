"""How well predicted labels agree with the true ones."""

from dataclasses import dataclass

import numpy as np

from newsloom.moods.method import neutral_among
from newsloom.moods.numeric.arrays import Floats, Ints, Longs


def confusion_of(truth: Ints, predicted: Ints, labels: int) -> Longs:
    """A row for each true label. The last column counts the posts with no match."""
    cells = truth * (labels + 1) + predicted % (labels + 1)
    return np.bincount(cells, minlength=labels * (labels + 1)).reshape(labels, labels + 1)


@dataclass(frozen=True, slots=True)
class Scores:
    """Over the posts of all folds together. No match is right only for a neutral post."""

    labels: tuple[str, ...]
    confusion: Longs

    @property
    def sizes(self) -> Longs:
        sizes: Longs = self.confusion.sum(axis=1)
        return sizes

    @property
    def posts(self) -> int:
        return int(self.confusion.sum())

    @property
    def no_match(self) -> float:
        return int(self.confusion[:, -1].sum()) / self.posts

    @property
    def accuracy(self) -> float:
        return int(self._answers.trace()) / self.posts

    @property
    def precisions(self) -> Floats:
        return self._right_among(self._answers.sum(axis=0))

    @property
    def recalls(self) -> Floats:
        return self._right_among(self.sizes)

    @property
    def f1s(self) -> Floats:
        return 2 * self._right_among(self._answers.sum(axis=0) + self.sizes)

    @property
    def f1(self) -> float:
        """The mean over the labels."""
        return float(self.f1s.mean())

    def _right_among(self, posts: Longs) -> Floats:
        shares: Floats = self._answers.diagonal() / np.maximum(posts, 1)
        return shares

    @property
    def _answers(self) -> Longs:
        is_neutral = np.array(self.labels) == neutral_among(self.labels)
        answers: Longs = self.confusion[:, :-1] + self.confusion[:, -1:] * is_neutral
        return answers
