"""A story as the sum of its articles. One article, or one post, is a story of one."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from newsloom.stories.days import Span
from newsloom.stories.minhash import Hashes
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch
from newsloom.stories.wording import IN_TITLE, NAME, NUMBER

Floats: TypeAlias = NDArray[np.float32]

# Each article gives a unit TF-IDF vector in each view. A last column counts who has the term.
VIEWS = ("words", "lead", "names", "numbers")
HOLDERS = len(VIEWS)

_ARTICLE_TERMS = 160
_STORY_TERMS = 320
_LEAD_TERMS = 25
# News puts what matters first: a term's weight halves by this rank.
_HALF_WEIGHT_RANK = 150
_NO_VECTOR = np.zeros(0, np.float32)


@dataclass(frozen=True, slots=True)
class Profile:
    terms: Hashes
    weights: Floats
    vector: Floats
    span: Span
    log_lengths: float

    @classmethod
    def of(cls, sketch: Sketch, rarity: Rarity, encoder: str | None) -> Self:
        terms = sketch.terms
        hashes = terms["hash"].copy()
        weights = _article_weights(
            rarity.of(hashes), terms["count"].copy(), terms["rank"].copy(), terms["flags"].copy()
        )
        vector = sketch.vector(encoder)
        return cls(
            *_heaviest(hashes, weights, _ARTICLE_TERMS),
            vector=_NO_VECTOR if vector is None else vector,
            span=Span.at(sketch.time),
            log_lengths=float(np.log1p(len(terms))),
        )

    @property
    def articles(self) -> int:
        return self.span.articles

    def __add__(self, other: "Profile") -> "Profile":
        summed = _sum_terms(self.terms, self.weights, other.terms, other.weights)
        comparable = len(self.vector) == len(other.vector)
        return Profile(
            *_heaviest(*summed, _STORY_TERMS),
            vector=self.vector + other.vector if comparable else _NO_VECTOR,
            span=self.span + other.span,
            log_lengths=self.log_lengths + other.log_lengths,
        )

    def top_terms(self, limit: int) -> dict[int, float]:
        """The heaviest terms of the words and the lead together, as parts of a unit vector."""
        weights = self.weights[:, 0] + self.weights[:, 1]
        top = np.argsort(-weights, kind="stable")[:limit]
        shares = weights[top] / (np.sqrt(weights @ weights) or 1)
        return dict(zip(self.terms[top].tolist(), shares.tolist(), strict=True))


def _heaviest(terms: Hashes, weights: Floats, limit: int) -> tuple[Hashes, Floats]:
    if len(terms) <= limit:
        return terms, weights
    kept = np.sort(np.argpartition(-weights[:, 0] - weights[:, 1], limit)[:limit])
    return terms[kept], weights[kept]


@njit(cache=True)
def _article_weights(
    rarity: Floats, counts: NDArray[np.uint16], ranks: NDArray[np.uint16], flags: NDArray[np.uint8]
) -> Floats:
    weights = np.zeros((len(rarity), HOLDERS + 1), np.float32)
    squares = np.zeros(HOLDERS)
    for row in range(len(rarity)):
        in_title = flags[row] & IN_TITLE > 0
        weight = rarity[row] * (1 + np.log(counts[row]) + in_title)
        weight /= 1 + ranks[row] / _HALF_WEIGHT_RANK
        weights[row, 0] = weight
        weights[row, 1] = rarity[row] * (in_title + (ranks[row] < _LEAD_TERMS))
        weights[row, 2] = weight if flags[row] & NAME else 0
        weights[row, 3] = weight if flags[row] & NUMBER else 0
        weights[row, HOLDERS] = 1
        for view in range(HOLDERS):
            squares[view] += weights[row, view] ** 2
    for row in range(len(rarity)):
        for view in range(HOLDERS):
            weights[row, view] /= max(np.sqrt(squares[view]), 1e-9)
    return weights


@njit(cache=True)
def _sum_terms(
    terms: Hashes, weights: Floats, other_terms: Hashes, other_weights: Floats
) -> tuple[Hashes, Floats]:
    union = np.zeros(len(terms) + len(other_terms), np.uint32)
    sums = np.zeros((len(union), HOLDERS + 1), np.float32)
    i = j = size = 0
    while i < len(terms) or j < len(other_terms):
        from_own = j == len(other_terms) or (i < len(terms) and terms[i] <= other_terms[j])
        from_other = i == len(terms) or (j < len(other_terms) and other_terms[j] <= terms[i])
        union[size] = terms[i] if from_own else other_terms[j]
        for column in range(HOLDERS + 1):
            sums[size, column] += weights[i, column] if from_own else 0
            sums[size, column] += other_weights[j, column] if from_other else 0
        i, j, size = i + from_own, j + from_other, size + 1
    return union[:size].copy(), sums[:size].copy()
