"""Every occurrence of a word, n-gram or pattern in some posts, as a 64-bit key."""

from typing import NamedTuple

import numpy as np

from newsloom.moods.features.tokens import RUN, WORD, Tokens, chain, mix
from newsloom.moods.features.word_classes import CONTENT, FREQUENT, REGULAR, WordClasses
from newsloom.moods.method import Bloom
from newsloom.moods.numeric.arrays import Bytes, Ints, Keys, Longs
from newsloom.moods.numeric.kernels import kernel

# How a feature occurs. The paper's groups are the first three: an approximate match is a pattern.
AS_WORD, AS_NGRAM, AS_PATTERN, APPROXIMATELY = range(4)
GROUPS = 3
MANNER_BITS = 2

_LONGEST_NGRAM = 5
_MOST_FREQUENT_WORDS, _MOST_SLOTS = 6, 5
# A token starts at most five words and n-grams, and five patterns.
_MOST_PER_TOKEN = _LONGEST_NGRAM + _MOST_FREQUENT_WORDS - 1
_PATTERN, _SLOT = np.uint64(1), np.uint64(2)


class Occurrences(NamedTuple):
    """In order of post. A source is `post << MANNER_BITS | manner`."""

    keys: Keys
    sources: Ints


def find_features(
    tokens: Tokens, posts: slice, words: WordClasses, bloom: Bloom | None, *, located: bool = False
) -> tuple[Occurrences, Ints]:
    """If `located`, with each occurrence's first and last token, counted from the first post's."""
    starts = tokens.starts[posts.start : posts.stop + 1]
    span = slice(starts[0], starts[-1])
    keys, kinds, clauses = tokens.keys[span], tokens.kinds[span], tokens.clauses[span]
    classes, room = words.of(keys, kinds), len(keys) * _MOST_PER_TOKEN
    found = Occurrences(np.empty(room, np.uint64), np.empty(room, np.int32))
    extents = np.empty((room if located else 0, 2), np.int32)
    count = _emit(posts.start, starts - starts[0], keys, kinds, clauses, classes, found, extents)
    return Occurrences(encode(found.keys[:count], bloom), found.sources[:count]), extents[:count]


def encode(keys: Keys, bloom: Bloom | None) -> Keys:
    """Features that set the same bits of the filter get the same key."""
    if bloom is None:
        return keys
    encoded = np.zeros_like(keys)
    _encode(keys, np.uint64(bloom.bits), np.empty(bloom.hashes, np.uint64), encoded)
    return encoded


@kernel
def _emit(
    first_post: int,
    starts: Longs,
    keys: Keys,
    kinds: Bytes,
    clauses: Ints,
    classes: Bytes,
    out: Occurrences,
    extents: Ints,
) -> int:
    found, sources = out

    def note(count: int, key: np.uint64, source: int, first: int, last: int) -> int:
        found[count], sources[count] = key, source
        if len(extents):
            extents[count, 0], extents[count, 1] = first, last
        return count + 1

    count = 0
    for post in range(len(starts) - 1):
        source, end = (first_post + post) << MANNER_BITS, starts[post + 1]
        for first in range(starts[post], end):
            if kinds[first] == WORD or kinds[first] == RUN:
                count = note(count, keys[first], source | AS_WORD, first, first)
            if kinds[first] == WORD:
                key, length = keys[first], 1
                for last in range(first + 1, end):
                    if length == _LONGEST_NGRAM or clauses[last] != clauses[first]:
                        break
                    if kinds[last] == WORD:
                        key, length = chain(key, keys[last]), length + 1
                        count = note(count, key, source | AS_NGRAM, first, last)
            if classes[first] == FREQUENT:
                key, frequent, slots, manner = chain(_PATTERN, keys[first]), 1, 0, AS_PATTERN
                for last in range(first + 1, end):
                    if frequent == _MOST_FREQUENT_WORDS or slots > _MOST_SLOTS:
                        break
                    if classes[last] == REGULAR:
                        manner = APPROXIMATELY
                    elif classes[last] == CONTENT:
                        key, slots = chain(key, _SLOT), slots + 1
                    else:
                        key, frequent = chain(key, keys[last]), frequent + 1
                        if slots:
                            count = note(count, key, source | manner, first, last)
    return count


@kernel
def _encode(keys: Keys, bits: np.uint64, positions: Keys, out: Keys) -> None:
    for at in range(len(keys)):
        for number in range(len(positions)):
            position = chain(keys[at], np.uint64(number)) % bits
            positions[number], is_new = position, True
            for earlier in range(number):
                is_new &= positions[earlier] != position
            if is_new:
                # A sum does not depend on the order, so it is a key for the set.
                out[at] += mix(~position)
