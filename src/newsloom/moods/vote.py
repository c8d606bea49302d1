"""Step 4: vote among the k nearest."""

import math
from collections.abc import Sequence

import numpy as np

from newsloom.moods.arrays import Floats, Ints, kernel
from newsloom.moods.distances import Neighbours, measure_distances
from newsloom.moods.feature_votes import Opinions
from newsloom.moods.reference import Queries, Reference
from newsloom.moods.threads import cores, in_parallel, spans
from newsloom.moods.vectors import UNIT

NO_MATCH = -1
_NEIGHBOURS_WEIGHT = 0.4
# Many close neighbours are mostly copies of one another, so their joint vote levels off.
_SATURATION = 0.2
_FEWEST_POSTS_PER_THREAD = 1000


def classify(
    queries: Queries,
    reference: Reference,
    labels: int,
    opinions: Opinions | None,
    ks: Sequence[int],
) -> Ints:
    """Steps 3 and 4: for each k, each query's label or NO_MATCH. The paper has no `opinions`."""
    posts = len(queries.cards.norms)
    winners = np.empty((len(ks), posts), np.int32)

    def decide(some: slice) -> None:
        for batch, neighbours in measure_distances(queries, some, reference, max(ks)):
            heard = opinions and opinions.of(batch)
            for row, k in enumerate(ks):
                winners[row, batch] = vote(neighbours, k, labels, heard)

    in_parallel(decide, spans(posts, max(math.ceil(posts / cores() / 8), _FEWEST_POSTS_PER_THREAD)))
    return winners


def vote(neighbours: Neighbours, k: int, labels: int, opinions: Opinions | None) -> Ints:
    tallies, matched = np.zeros((len(neighbours.found), labels)), neighbours.found > 0
    _tally(neighbours, k, opinions is not None, tallies)
    if opinions is not None:
        tallies /= np.sqrt(opinions.shares * labels)
        tallies *= _NEIGHBOURS_WEIGHT / (1 + _SATURATION * tallies.sum(axis=1, keepdims=True))
        tallies += opinions.scores
        matched |= opinions.heard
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
