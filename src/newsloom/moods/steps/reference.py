"""Training posts arranged for the search, and the posts to be classified against them."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from newsloom.moods.features.tokens import PUNCTUATION_FEATURES
from newsloom.moods.numeric.arrays import Ints, Longs
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.lists import Lists, Postings
from newsloom.moods.numeric.threads import in_parallel, one_per_core

# The fold of a post that is compared with every training post.
NO_FOLD = -1

# All that the search needs of a post beside the weights that it shares with another. One record
# is half a cache line, so a match costs one read from memory and not one for each field.
_ATTRIBUTES = np.dtype(
    [
        ("squared_norm", np.int64),
        ("punctuation", np.int32, len(PUNCTUATION_FEATURES)),
        ("label", np.int16),
        ("fold", np.int16),
    ],
    align=True,
)
Attributes: TypeAlias = NDArray[np.void]


class Reference(NamedTuple):
    """Posts are numbered by rising norm, and each posting list is in that order.

    `heaviest` has each feature's largest weight, and `origins` each post's number as it was given.
    """

    postings: Postings
    heaviest: Ints
    attributes: Attributes
    origins: Longs


class Queries(NamedTuple):
    """The posts to classify. Their features are numbered as in the reference."""

    vectors: Lists
    attributes: Attributes


def attributes_of(norms: Longs, punctuation: Ints, labels: Ints, folds: Ints) -> Attributes:
    attributes = np.empty(len(norms), _ATTRIBUTES)
    attributes["squared_norm"], attributes["punctuation"] = norms, punctuation
    attributes["label"], attributes["fold"] = labels, folds
    return attributes


def arrange(postings: Postings, attributes: Attributes) -> Reference:
    """Takes `postings` over: they are renumbered and sorted in place."""
    origins = np.argsort(attributes["squared_norm"], kind="stable")
    numbers = np.empty(len(origins), np.int32)
    numbers[origins] = np.arange(len(origins))
    heaviest = np.zeros(len(postings.keys), np.int32)
    in_parallel(
        lambda rows: _renumber(postings.lists, rows.start, rows.stop, numbers, heaviest),
        one_per_core(len(heaviest)),
    )
    return Reference(postings, heaviest, _aligned(attributes.take(origins)), origins)


def _aligned(attributes: Attributes) -> Attributes:
    """A copy in which no record straddles two cache lines."""
    memory = np.empty(attributes.nbytes + attributes.itemsize, np.uint8)
    copy = memory[-memory.ctypes.data % attributes.itemsize :][: attributes.nbytes]
    copy[:] = attributes.view(np.uint8)
    return copy.view(_ATTRIBUTES)


@kernel
def _renumber(lists: Lists, first: int, last: int, numbers: Ints, heaviest: Ints) -> None:
    starts, posts, weights = lists
    for at in range(starts[first], starts[last]):
        posts[at] = numbers[posts[at]]
    for row in range(first, last):
        start, end = starts[row], starts[row + 1]
        for at in range(start, end):
            heaviest[row] = max(heaviest[row], weights[at])
        # Shell's sort: as quick as insertion on short lists, and not quadratic on long ones.
        gap = end - start
        while gap > 1:
            gap = gap // 8 | 1
            for at in range(start + gap, end):
                post, weight, to = posts[at], weights[at], at
                while to >= start + gap and posts[to - gap] > post:
                    posts[to], weights[to] = posts[to - gap], weights[to - gap]
                    to -= gap
                posts[to], weights[to] = post, weight
