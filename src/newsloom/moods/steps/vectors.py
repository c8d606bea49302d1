"""Step 2: build each post's vector of weights.

Weights are whole numbers of 1/UNIT, so that sums are exact and do not depend on their order:
every engine finds the same distances, and the same ties.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.moods.features.occurrences import GROUPS
from newsloom.moods.method import Method
from newsloom.moods.numeric.arrays import Flags, Floats, Ints, Keys, Longs
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.lists import Lists, Postings, join_postings
from newsloom.moods.numeric.threads import in_parallel, one_per_core
from newsloom.moods.steps.index import WHOLE_MATCH, Shard

UNIT = 1 << 18
# The blend's weight for words, n-grams and patterns, by which a feature's IDF is multiplied.
_GROUP_WEIGHTS = (0.1, 0.07, 0.05)
_HEAVIEST_PUNCTUATION = 64


class Counted(NamedTuple):
    """A shard, its features' counts in the corpus, and whether each can make two posts match."""

    shard: Shard
    counts: Longs
    can_match: Flags


class Vectors(NamedTuple):
    """The weights of the features that can match. The rest show only in the squared `norms`.

    `peaks` has the largest weight of a word, an n-gram and a pattern: the paper's M.
    """

    postings: Postings
    norms: Longs
    peaks: Floats


class PunctuationScale(NamedTuple):
    """The corpus's largest count of each punctuation feature, and its `Vectors.peaks`."""

    most: Ints
    peaks: Floats

    def weigh(self, counts: Ints, method: Method) -> Ints:
        mean_peak = sum(self.peaks.tolist()) / GROUPS
        if method.name != "paper" or not mean_peak:
            return np.zeros_like(counts)
        weights: Floats = np.minimum(counts, self.most) / (np.maximum(self.most, 1) * mean_peak)
        weights[weights < method.threshold] = 0
        return np.array(weights.clip(max=_HEAVIEST_PUNCTUATION) * UNIT + 0.5, np.int32)


def build_vectors(
    index: Sequence[Counted], posts: int, corpus_posts: int, method: Method
) -> Vectors:
    by_idf = method.name != "paper"

    def weigh(some: slice) -> Vectors:
        norms, peaks, weighed = np.zeros(posts, np.int64), np.zeros(GROUPS), []
        for counted in index[some]:
            keys, lists = np.empty_like(counted.shard.keys), counted.shard.postings
            out = Lists(np.zeros_like(lists.starts), *map(np.empty_like, lists[1:]))
            kept = _weigh(
                counted, float(method.threshold), by_idf, corpus_posts, keys, out, norms, peaks
            )
            end = out.starts[kept]
            # Copies, so that the next shard can use the same memory.
            out = Lists(
                out.starts[: kept + 1].copy(), out.items[:end].copy(), out.values[:end].copy()
            )
            weighed.append(Postings(keys[:kept].copy(), out))
        return Vectors(join_postings(weighed), norms, peaks)

    parts = in_parallel(weigh, one_per_core(len(index)))
    vectors = Vectors(
        join_postings([part.postings for part in parts]),
        np.sum([part.norms for part in parts], axis=0),
        np.max([part.peaks for part in parts], axis=0),
    )
    return _of_unit_length(vectors) if by_idf else vectors


def _of_unit_length(vectors: Vectors) -> Vectors:
    """Between such vectors, the squared distance is 2 - 2 * cosine."""
    _, posts, weights = vectors.postings.lists
    scales = UNIT / np.sqrt(np.maximum(vectors.norms, 1))
    weights[:] = np.maximum(weights * scales[posts] + 0.5, 1)
    return vectors._replace(norms=np.full_like(vectors.norms, UNIT * UNIT))


@kernel
def _weigh(
    counted: Counted,
    threshold: float,
    by_idf: bool,
    corpus_posts: int,
    keys: Keys,
    out: Lists,
    norms: Longs,
    peaks: Floats,
) -> int:
    shard, counts, can_match = counted
    starts, posts, amounts = shard.postings
    kept = entries = 0
    for feature in range(len(counts)):
        # A new post's own features may be rarer in the corpus than in the post itself.
        count = max(counts[feature], 1)
        rarity = math.log(1 + corpus_posts / count) if by_idf else 0.0
        for at in range(starts[feature], starts[feature + 1]):
            weight, group = min(amounts[at] / (WHOLE_MATCH * count), 1.0), shard.groups[at]
            peaks[group] = max(peaks[group], weight)
            if weight < threshold:
                continue
            if by_idf:
                weight = rarity * _GROUP_WEIGHTS[group]
            units = max(int(weight * UNIT + 0.5), 1)
            norms[posts[at]] += units * units
            out.items[entries], out.values[entries] = posts[at], units
            entries += can_match[feature]
        if entries > out.starts[kept]:
            keys[kept], out.starts[kept + 1] = shard.keys[feature], entries
            kept += 1
    return kept
