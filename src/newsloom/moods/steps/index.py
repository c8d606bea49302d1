"""Step 1: extract the features of posts to an inverted index."""

from typing import NamedTuple

import numpy as np

from newsloom.moods.features.occurrences import (
    APPROXIMATELY,
    AS_PATTERN,
    MANNER_BITS,
    Occurrences,
    find_features,
)
from newsloom.moods.features.tokens import Tokens
from newsloom.moods.features.word_classes import WordClasses
from newsloom.moods.method import Bloom
from newsloom.moods.numeric.arrays import Bytes, Keys, Longs
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.lists import Lists
from newsloom.moods.numeric.threads import in_parallel, spans

# Amounts are in tenths of an occurrence, since an approximate match counts α = 0.1.
WHOLE_MATCH, _APPROXIMATE_MATCH = 10, 1

_POSTS_AT_ONCE = 10_000
# So many tokens give a shard that fits in a core's cache while it is sorted and weighed.
_TOKENS_PER_SHARD = 40_000
_DIGIT_BITS = 11


class Shard(NamedTuple):
    """The features in one range of keys, sorted, with how often they occur and in which posts.

    `postings` has a post's amount of the feature, and `groups` has the feature's group beside it:
    under a Bloom filter, one key can be a word in one post and a pattern in another.
    """

    keys: Keys
    counts: Longs
    postings: Lists
    groups: Bytes


def extract_features(tokens: Tokens, words: WordClasses, bloom: Bloom | None) -> list[Shard]:
    """The shards are in order of key."""
    bits = max(1, (len(tokens.keys) // _TOKENS_PER_SHARD).bit_length())

    def map_posts(posts: slice) -> tuple[Occurrences, Longs]:
        found, _ = find_features(tokens, posts, words, bloom)
        return _by_digit(found, 64 - bits, bits)

    batches = in_parallel(map_posts, spans(tokens.posts, _POSTS_AT_ONCE))

    def reduce_shard(shard: int) -> Shard:
        found = Occurrences(
            np.concatenate([each.keys[at[shard] : at[shard + 1]] for each, at in batches]),
            np.concatenate([each.sources[at[shard] : at[shard + 1]] for each, at in batches]),
        )
        return _invert(_sort_by_key(found, bits))

    return in_parallel(reduce_shard, range(1 << bits))


def _sort_by_key(found: Occurrences, shared_bits: int) -> Occurrences:
    """A stable sort of hashes that agree in their first `shared_bits`.

    Two radix passes leave so few keys out of place that insertion finishes in linear time.
    """
    for digit in (2, 1):
        found, _ = _by_digit(found, 64 - shared_bits - digit * _DIGIT_BITS, _DIGIT_BITS)
    _insertion_sort(found)
    return found


def _by_digit(found: Occurrences, shift: int, bits: int) -> tuple[Occurrences, Longs]:
    """Ordered by some bits of the key, with where each value of those bits starts."""
    ordered = Occurrences(*map(np.empty_like, found))
    starts = np.zeros((1 << bits) + 2, np.int64)
    _counting_sort(found, np.uint64(shift), np.uint64((1 << bits) - 1), starts, ordered)
    return ordered, starts[:-1]


def _invert(found: Occurrences) -> Shard:
    room = len(found.keys)
    postings = Lists(np.empty(room + 1, np.int64), *np.empty((2, room), np.int32))
    out = Shard(np.empty_like(found.keys), np.empty(room, np.int64), postings, np.empty(room, "u1"))
    features = _group(found, out)
    starts = postings.starts[: features + 1]
    postings = Lists(starts, postings.items[: starts[-1]], postings.values[: starts[-1]])
    return Shard(out.keys[:features], out.counts[:features], postings, out.groups[: starts[-1]])


@kernel
def _counting_sort(
    found: Occurrences, shift: np.uint64, mask: np.uint64, starts: Longs, out: Occurrences
) -> None:
    keys, sources = found
    for key in keys:
        starts[np.int64(key >> shift & mask) + 2] += 1
    for digit in range(2, len(starts)):
        starts[digit] += starts[digit - 1]
    for at in range(len(keys)):
        next_free = np.int64(keys[at] >> shift & mask) + 1
        to = np.uint64(starts[next_free])
        out.keys[to], out.sources[to] = keys[at], sources[at]
        starts[next_free] += 1


@kernel
def _insertion_sort(found: Occurrences) -> None:
    keys, sources = found
    for at in range(1, len(keys)):
        key, source, to = keys[at], sources[at], at
        while to and keys[to - 1] > key:
            keys[to], sources[to] = keys[to - 1], sources[to - 1]
            to -= 1
        keys[to], sources[to] = key, source


@kernel
def _group(found: Occurrences, out: Shard) -> int:
    """Neither branches on the keys, which are hashes, nor reads `out`, whose pages are fresh."""
    (keys, sources), (starts, posts, amounts) = found, out.postings
    feature = entry = post = -1
    starts[0] = count = amount = group = 0
    for at in range(len(keys)):
        same_feature = (at > 0) & (keys[at] == keys[at - 1])
        same_entry = same_feature & (sources[at] >> MANNER_BITS == post)
        post, manner = sources[at] >> MANNER_BITS, sources[at] % (1 << MANNER_BITS)
        feature, entry = feature + 1 - same_feature, entry + 1 - same_entry
        count = count * same_feature + 1
        amount *= same_entry
        amount += _APPROXIMATE_MATCH if manner == APPROXIMATELY else WHOLE_MATCH
        group = min(group if same_entry else AS_PATTERN, manner)
        out.keys[feature], out.counts[feature], starts[feature + 1] = keys[at], count, entry + 1
        posts[entry], amounts[entry], out.groups[entry] = post, amount, group
    return feature + 1
