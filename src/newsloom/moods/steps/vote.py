"""Step 4: vote among the k nearest."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.moods.numeric.arrays import Flags, Floats, Ints
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.threads import cores, in_parallel, spans
from newsloom.moods.steps.distances import Neighbours, measure_distances
from newsloom.moods.steps.reference import Queries, Reference
from newsloom.moods.steps.vectors import UNIT

NO_MATCH = -1
_NEIGHBOURS_WEIGHT = 0.4
# Many close neighbours are mostly copies of one another, so their joint vote levels off.
_SATURATION = 0.2
_FEWEST_POSTS_PER_THREAD = 1000


class FeatureScores(NamedTuple):
    """The blend's other vote: each post's score for each label, and whether any feature gave one.

    `shares` are the labels' shares of the posts that it was learned from.
    """

    scores: Floats
    matched: Flags
    shares: Floats

    def of(self, posts: slice) -> "FeatureScores":
        return FeatureScores._make(column[posts] for column in self)


def classify(
    queries: Queries,
    reference: Reference,
    labels: int,
    feature_scores: FeatureScores | None,
    ks: Sequence[int],
) -> Ints:
    """Steps 3 and 4: for each k, each query's label or NO_MATCH."""
    posts = len(queries.attributes)
    winners = np.empty((len(ks), posts), np.int32)

    def decide(some: slice) -> None:
        for batch, neighbours in measure_distances(queries, some, reference, max(ks)):
            scores = feature_scores and feature_scores.of(batch)
            for row, k in enumerate(ks):
                winners[row, batch] = vote(neighbours, k, labels, scores)

    in_parallel(decide, spans(posts, max(math.ceil(posts / cores() / 8), _FEWEST_POSTS_PER_THREAD)))
    return winners


def vote(neighbours: Neighbours, k: int, labels: int, feature_scores: FeatureScores | None) -> Ints:
    """Without `feature_scores` it is the paper's vote, a plain majority."""
    tallies, matched = np.zeros((len(neighbours.found), labels)), neighbours.found > 0
    _tally(neighbours, k, feature_scores is not None, tallies)
    if feature_scores is not None:
        tallies /= np.sqrt(feature_scores.shares * labels)
        tallies *= _NEIGHBOURS_WEIGHT / (1 + _SATURATION * tallies.sum(axis=1, keepdims=True))
        tallies += feature_scores.scores
        matched |= feature_scores.matched
    return np.where(matched, tallies.argmax(axis=1), NO_MATCH).astype(np.int32)


@kernel
def _tally(neighbours: Neighbours, k: int, by_cosine: bool, out: Floats) -> None:
    for row in range(len(out)):
        for rank in range(min(neighbours.found[row], k)):
            label = neighbours.labels[row, rank]
            if by_cosine:
                out[row, label] += 1 - neighbours.distances[row, rank] / (2 * UNIT * UNIT)
            elif out[row, label]:
                out[row, label] += 1
            else:
                # Less than a vote, which settles a tie for the label with the nearer neighbour.
                out[row, label] = 1 + 1 / (rank + 2)
