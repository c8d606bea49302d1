"""Step 3: measure the distances to matching vectors, and keep the k nearest.

The squared distance is |u|² + |v|² - 2u·v, plus a term for punctuation. The search reads the
posting lists by rising |v|², in rounds, and stops once not even the largest u·v that the lists
still allow could bring a post among the k nearest. So it is exact, and yet with the paper's
weights, where |v|² dominates, it reads only the beginning of most lists.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from newsloom.moods.arrays import Bytes, Ints, Longs, kernel
from newsloom.moods.lists import Lists
from newsloom.moods.prefetch import prefetch
from newsloom.moods.reference import Cards, Queries, Reference
from newsloom.moods.threads import spans

_POSTS_AT_ONCE = 2048
# A rank is `squared distance << _LABEL_BITS | label`, so that one comparison also settles a tie.
_LABEL_BITS = 8
_FAR = 2**63 - 1
# A cursor's columns: its place in a list, the query's weight, and the most that it can add to u·v.
_NEXT, _END, _WEIGHT, _REACH = range(4)


class Neighbours(NamedTuple):
    """Each query has `found` of them, by squared distance and then by label."""

    found: Ints
    posts: Ints
    distances: Longs
    labels: Bytes


class _Room(NamedTuple):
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
    room = _Room(
        np.zeros(posts, np.int64),
        np.empty(posts + 1, np.int32),
        np.empty(posts, np.int64),
        np.empty((longest, 4), np.int64),
    )
    lists, heaviest, cards = reference.postings.lists, reference.heaviest, reference.cards
    for span in spans(some.stop - some.start, _POSTS_AT_ONCE):
        size, first = span.stop - span.start, some.start + span.start
        found, nearest = np.zeros(size, np.int32), np.zeros((size, k), np.int32)
        ranks = np.full((size, k), _FAR)
        _search(queries, first, lists, heaviest, cards, room, found, nearest, ranks)
        neighbours = Neighbours(found, nearest, ranks >> _LABEL_BITS, ranks.astype(np.uint8))
        yield slice(first, first + size), neighbours


@kernel
def _search(
    queries: Queries,
    first: int,
    postings: Lists,
    heaviest: Ints,
    cards: Cards,
    room: _Room,
    found: Ints,
    nearest: Ints,
    best: Longs,
) -> None:
    (query_starts, features, query_weights), (own_norms, own_punctuation, _, own_folds) = queries
    starts, posts, weights = postings
    norms, punctuation, labels, folds = cards
    dots, matches, ranks, cursors = room
    k, columns = nearest.shape[1], punctuation.shape[1]

    def open_lists(query: int) -> tuple[int, int]:
        lists = entries = 0
        for entry in range(query_starts[query], query_starts[query + 1]):
            feature, weight = features[entry], np.int64(query_weights[entry])
            cursors[lists, _NEXT], cursors[lists, _END] = starts[feature], starts[feature + 1]
            cursors[lists, _WEIGHT], cursors[lists, _REACH] = weight, weight * heaviest[feature]
            lists, entries = lists + 1, entries + starts[feature + 1] - starts[feature]
            prefetch(posts, starts[feature])
            prefetch(weights, starts[feature])
        for entry in range(query_starts[query + 1], query_starts[min(query + 2, len(own_norms))]):
            prefetch(starts, features[entry])
            prefetch(heaviest, features[entry])
        return lists, entries

    def read_lists(lists: int, limit: int) -> tuple[int, int, int]:
        # Gives the count of posts met, of the lists with more to read, and their greatest u·v.
        matched = unfinished = reach = 0
        for cursor in range(lists):
            at, end, weight = (
                cursors[cursor, _NEXT],
                cursors[cursor, _END],
                cursors[cursor, _WEIGHT],
            )
            # Unsigned indices spare Numba's check for negative ones.
            while at < end and posts[np.uint64(at)] < limit:
                post = np.uint32(posts[np.uint64(at)])
                matches[np.uint64(matched)] = post
                matched += dots[post] == 0
                prefetch(norms, post)
                prefetch(labels, post)
                prefetch(folds, post)
                prefetch(punctuation, post * columns)
                dots[post] += weight * weights[np.uint64(at)]
                at += 1
            if at < end:
                cursors[unfinished, _NEXT], cursors[unfinished, _END] = at, end
                cursors[unfinished, _WEIGHT] = weight
                cursors[unfinished, _REACH] = cursors[cursor, _REACH]
                unfinished, reach = unfinished + 1, reach + cursors[cursor, _REACH]
        return matched, unfinished, reach

    def rank_matches(query: int, matched: int) -> None:
        for at in range(matched):
            post = np.uint32(matches[at])
            distance = own_norms[query] + norms[post] - 2 * dots[post]
            dots[post] = 0
            for column in range(columns):
                gap = np.int64(punctuation[post, column]) - own_punctuation[query, column]
                distance += gap * gap
            is_held_out = folds[post] == own_folds[query]
            ranks[at] = _FAR if is_held_out else distance << _LABEL_BITS | labels[post]

    def keep_best(row: int, matched: int) -> None:
        for at in range(matched):
            if ranks[at] < best[row, k - 1]:
                to = min(found[row], k - 1)
                found[row] = to + 1
                while to and best[row, to - 1] > ranks[at]:
                    best[row, to], nearest[row, to] = best[row, to - 1], nearest[row, to - 1]
                    to -= 1
                best[row, to], nearest[row, to] = ranks[at], matches[at]

    for row in range(len(nearest)):
        query = first + row
        lists, entries = open_lists(query)
        # The first round should meet about 2k posts.
        limit = len(norms) * 2 * k // max(entries, 1) + 1
        while lists:
            matched, lists, reach = read_lists(lists, limit)
            rank_matches(query, matched)
            keep_best(row, matched)
            farthest = best[row, k - 1] >> _LABEL_BITS
            if lists and own_norms[query] + norms[limit] - 2 * reach > farthest:
                break
            limit += limit // 2 + 1
