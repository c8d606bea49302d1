"""Training posts arranged for the search, and the posts to be classified against them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.moods.arrays import Ints, Longs, kernel
from newsloom.moods.lists import Lists, Postings
from newsloom.moods.threads import in_parallel, one_per_core

# The fold of a post that is compared with every training post.
NO_FOLD = -1


class Cards(NamedTuple):
    """All that is needed of each post beside the weights that it shares with another."""

    norms: Longs
    punctuation: Ints
    labels: Ints
    folds: Ints

    @property
    def columns(self) -> list[NDArray[Any]]:
        return [self.norms, self.punctuation, self.labels, self.folds]

    def of(self, posts: Longs) -> "Cards":
        return Cards._make(column[posts] for column in self.columns)


class Reference(NamedTuple):
    """Posts are numbered by rising norm, and each posting list is in that order.

    `heaviest` has each feature's largest weight, and `origins` each post's number as it was given.
    """

    postings: Postings
    heaviest: Ints
    cards: Cards
    origins: Longs


class Queries(NamedTuple):
    """The posts to classify. Their features are numbered as in the reference."""

    vectors: Lists
    cards: Cards


def arrange(postings: Postings, cards: Cards) -> Reference:
    """Takes `postings` over: they are renumbered and sorted in place."""
    origins = np.argsort(cards.norms, kind="stable")
    numbers = np.empty(len(origins), np.int32)
    numbers[origins] = np.arange(len(origins))
    heaviest = np.zeros(len(postings.keys), np.int32)
    in_parallel(
        lambda rows: _renumber(postings.lists, rows.start, rows.stop, numbers, heaviest),
        one_per_core(len(heaviest)),
    )
    return Reference(postings, heaviest, cards.of(origins), origins)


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
