"""Step 3: measure the distances to matching vectors, and keep the k nearest.

The squared distance is |u|² + |v|² - 2u·v, plus a term for punctuation. The search reads the
posting lists by rising |v|², in rounds, and stops once not even the largest u·v that the lists
still allow could bring a post among the k nearest. So it is exact, and yet with the paper's
weights, where |v|² dominates, it reads only the beginning of most lists.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from newsloom.moods.features.tokens import PUNCTUATION_FEATURES
from newsloom.moods.numeric.arrays import Bytes, Ints, Longs
from newsloom.moods.numeric.kernels import kernel, prefetch
from newsloom.moods.numeric.lists import Lists
from newsloom.moods.numeric.threads import spans
from newsloom.moods.steps.reference import Attributes, Queries, Reference

_POSTS_AT_ONCE = 2048
# A rank is `squared distance << _LABEL_BITS | label`, so that one comparison also settles a tie.
_LABEL_BITS = 8
_FAR = 2**63 - 1
_PUNCTUATION_COLUMNS = len(PUNCTUATION_FEATURES)
# A cursor's columns: its place in a list, the query's weight, and the most that it can add to u·v.
_NEXT, _END, _WEIGHT, _REACH = range(4)


class Neighbours(NamedTuple):
    """Each query has `found` of them, by squared distance and then by label."""

    found: Ints
    posts: Ints
    distances: Longs
    labels: Bytes


class _Scratch(NamedTuple):
    """One thread's scratch arrays. `dots` is all zeros between two rounds."""

    dots: Longs
    matches: Ints
    ranks: Longs
    cursors: Longs


def measure_distances(
    queries: Queries, some: slice, reference: Reference, k: int
) -> Iterator[tuple[slice, Neighbours]]:
    """In batches. A post of a query's own fold is never its neighbour."""
    posts = len(reference.origins)
    longest = np.diff(queries.vectors.starts[some.start : some.stop + 1]).max(initial=0)
    scratch = _Scratch(
        np.zeros(posts, np.int64),
        np.empty(posts + 1, np.int32),
        np.empty(posts, np.int64),
        np.empty((longest, 4), np.int64),
    )
    lists, heaviest, attributes = reference.postings.lists, reference.heaviest, reference.attributes
    for span in spans(some.stop - some.start, _POSTS_AT_ONCE):
        size, first = span.stop - span.start, some.start + span.start
        found, nearest = np.zeros(size, np.int32), np.zeros((size, k), np.int32)
        ranks = np.full((size, k), _FAR)
        _search(queries, first, lists, heaviest, attributes, scratch, found, nearest, ranks)
        neighbours = Neighbours(found, nearest, ranks >> _LABEL_BITS, ranks.astype(np.uint8))
        yield slice(first, first + size), neighbours


@kernel
def _search(
    queries: Queries,
    first: int,
    postings: Lists,
    heaviest: Ints,
    attributes: Attributes,
    scratch: _Scratch,
    found: Ints,
    nearest: Ints,
    best: Longs,
) -> None:
    (query_starts, features, query_weights), query_attributes = queries
    starts, posts, weights = postings
    dots, matches, ranks, cursors = scratch
    k = nearest.shape[1]

    def open_lists(query: int) -> tuple[int, int]:
        lists = entries = 0
        for entry in range(query_starts[query], query_starts[query + 1]):
            feature, weight = features[entry], np.int64(query_weights[entry])
            cursors[lists, _NEXT], cursors[lists, _END] = starts[feature], starts[feature + 1]
            cursors[lists, _WEIGHT], cursors[lists, _REACH] = weight, weight * heaviest[feature]
            lists, entries = lists + 1, entries + starts[feature + 1] - starts[feature]
            prefetch(posts, starts[feature])
            prefetch(weights, starts[feature])
        after_next = min(query + 2, len(query_attributes))
        for entry in range(query_starts[query + 1], query_starts[after_next]):
            prefetch(starts, features[entry])
            prefetch(heaviest, features[entry])
        return lists, entries

    def read_lists(lists: int, limit: int) -> tuple[int, int, int]:
        # Gives the count of posts met, of the lists with more to read, and their greatest u·v.
        matched = unfinished = reach = 0
        for cursor in range(lists):
            at, end = cursors[cursor, _NEXT], cursors[cursor, _END]
            weight = cursors[cursor, _WEIGHT]
            # Unsigned indices spare Numba's check for negative ones.
            while at < end and posts[np.uint64(at)] < limit:
                post = np.uint32(posts[np.uint64(at)])
                matches[np.uint64(matched)] = post
                matched += dots[post] == 0
                prefetch(attributes, post)
                dots[post] += weight * weights[np.uint64(at)]
                at += 1
            if at < end:
                cursors[unfinished, _NEXT], cursors[unfinished, _END] = at, end
                cursors[unfinished, _WEIGHT] = weight
                cursors[unfinished, _REACH] = cursors[cursor, _REACH]
                unfinished, reach = unfinished + 1, reach + cursors[cursor, _REACH]
        return matched, unfinished, reach

    def rank_matches(own: Any, matched: int, worst: int) -> int:
        # Moves the matches that rank before `worst` to the front, and gives their count.
        better = 0
        for at in range(matched):
            post = np.uint32(matches[at])
            other = attributes[post]
            distance = own.squared_norm + other.squared_norm - 2 * dots[post]
            dots[post] = 0
            for column in range(_PUNCTUATION_COLUMNS):
                gap = np.int64(other.punctuation[column]) - own.punctuation[column]
                distance += gap * gap
            rank = distance << _LABEL_BITS | other.label
            ranks[better], matches[better] = rank, post
            better += (rank < worst) & (other.fold != own.fold)
        return better

    def keep_best(row: int, better: int) -> None:
        for at in range(better):
            if ranks[at] < best[row, k - 1]:
                to = min(found[row], k - 1)
                found[row] = to + 1
                while to and best[row, to - 1] > ranks[at]:
                    best[row, to], nearest[row, to] = best[row, to - 1], nearest[row, to - 1]
                    to -= 1
                best[row, to], nearest[row, to] = ranks[at], matches[at]

    for row in range(len(nearest)):
        own = query_attributes[first + row]
        lists, entries = open_lists(first + row)
        # The first round should meet about 2k posts.
        limit = len(attributes) * 2 * k // max(entries, 1) + 1
        while lists:
            matched, lists, reach = read_lists(lists, limit)
            keep_best(row, rank_matches(own, matched, best[row, k - 1]))
            if lists:
                closest = own.squared_norm + attributes[limit].squared_norm - 2 * reach
                if closest > best[row, k - 1] >> _LABEL_BITS:
                    break
            limit += limit // 2 + 1
