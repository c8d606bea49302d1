"""High-frequency, content and regular words, of which patterns are made."""

from typing import NamedTuple

import numpy as np

from newsloom.moods.features.tokens import WORD, Tokens
from newsloom.moods.method import Method
from newsloom.moods.numeric.arrays import Bytes, Keys, Longs, offsets
from newsloom.moods.numeric.kernels import kernel

CONTENT, REGULAR, FREQUENT = range(3)

# Keys are hashes, so their first bits nearly always tell where to look.
_BUCKET_BITS = 11
_SHIFT = np.uint64(64 - _BUCKET_BITS)


class WordClasses(NamedTuple):
    """Every word that is not a content word: at most a million over the lower bound."""

    keys: Keys
    classes: Bytes

    def of(self, keys: Keys, kinds: Bytes) -> Bytes:
        """Punctuation and meta-words are high-frequency words whatever their counts."""
        classes = np.where(kinds == WORD, np.uint8(CONTENT), np.uint8(FREQUENT))
        firsts = offsets(
            np.bincount((self.keys >> _SHIFT).astype(int), minlength=1 << _BUCKET_BITS)
        )
        _look_up(self, firsts, keys, classes)
        return classes


def count_words(tokens: Tokens) -> tuple[Keys, Longs]:
    return np.unique(tokens.keys[tokens.kinds == WORD], return_counts=True)


def word_classes_of(tokens: Tokens, method: Method) -> WordClasses:
    keys, counts = count_words(tokens)
    return classify_words(keys, counts, int(counts.sum()), method)


def classify_words(keys: Keys, counts: Longs, total: int, method: Method) -> WordClasses:
    """`keys` are sorted, and may be any part of a corpus of `total` words."""
    rates = counts * 1e6 / total
    if method.frequent_above <= method.content_below:
        frequent = listed = rates > (method.frequent_above + method.content_below) / 2
    else:
        frequent, listed = rates > method.frequent_above, rates >= method.content_below
    return WordClasses(keys[listed], np.where(frequent, FREQUENT, REGULAR)[listed].astype(np.uint8))


@kernel
def _look_up(words: WordClasses, firsts: Longs, keys: Keys, out: Bytes) -> None:
    for token in range(len(keys)):
        bucket = np.int64(keys[token] >> _SHIFT)
        for at in range(firsts[bucket], firsts[bucket + 1]):
            if words.keys[at] == keys[token]:
                out[token] = words.classes[at]
