"""Rows of (item, value) pairs in three flat arrays: posting lists and vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.moods.numeric.arrays import Ints, Keys, Longs, find, offsets
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.threads import in_parallel, one_per_core


class Lists(NamedTuple):
    """Row `r` holds the items and values from `starts[r]` to `starts[r + 1]`."""

    starts: Longs
    items: Ints
    values: Ints

    @property
    def lengths(self) -> Longs:
        return np.diff(self.starts)

    def row(self, number: int) -> Ints:
        return self.items[self.starts[number] : self.starts[number + 1]]

    def rows(self, chosen: Longs) -> "Lists":
        taken = _blank(offsets(self.starts[chosen + 1] - self.starts[chosen]))
        _copy_rows(self, chosen, taken)
        return taken


class Postings(NamedTuple):
    """For each of the sorted `keys`, the posts that have that feature, each with a value."""

    keys: Keys
    lists: Lists

    def only(self, keys: Keys) -> "Postings":
        places, found = find(keys, self.keys)
        return Postings(keys[found], self.lists.rows(places[found]))

    def by_post(self, posts: int, vocabulary: Keys) -> Lists:
        """For each post, its features that `vocabulary` has, numbered by their places there."""
        places, found = find(self.keys, vocabulary)
        known = self.lists if found.all() else self.lists.rows(np.flatnonzero(found))
        vectors = _blank(offsets(np.bincount(known.items, minlength=posts)))
        numbers, free = places[found], vectors.starts.copy()
        in_parallel(
            lambda some: _transpose(known, numbers, some.start, some.stop, free, vectors),
            one_per_core(posts),
        )
        return vectors


def join_postings(parts: Sequence[Postings]) -> Postings:
    """End to end. The keys are sorted if the parts hold ranges that follow one another."""
    lists = Lists(
        offsets(np.concatenate([part.lists.lengths for part in parts])),
        np.concatenate([part.lists.items for part in parts]),
        np.concatenate([part.lists.values for part in parts]),
    )
    return Postings(np.concatenate([part.keys for part in parts]), lists)


def _blank(starts: Longs) -> Lists:
    return Lists(starts, np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32))


@kernel
def _copy_rows(source: Lists, chosen: Longs, out: Lists) -> None:
    to = 0
    for row in chosen:
        for at in range(source.starts[row], source.starts[row + 1]):
            out.items[to], out.values[to] = source.items[at], source.values[at]
            to += 1


@kernel
def _transpose(
    source: Lists, numbers: Longs, first: int, last: int, free: Longs, out: Lists
) -> None:
    starts, items, values = source
    for row in range(len(numbers)):
        for at in range(starts[row], starts[row + 1]):
            if first <= items[at] < last:
                to = free[items[at]]
                out.items[to], out.values[to] = numbers[row], values[at]
                free[items[at]] = to + 1
