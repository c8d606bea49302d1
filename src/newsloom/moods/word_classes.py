"""High-frequency, content and regular words, of which patterns are made."""

from typing import NamedTuple

import numpy as np

from newsloom.moods.arrays import Bytes, Keys, Longs, find
from newsloom.moods.method import Method
from newsloom.moods.tokens import WORD, Tokens

CONTENT, REGULAR, FREQUENT = range(3)


class WordClasses(NamedTuple):
    """Every word that is not a content word: at most a million over the lower bound."""

    keys: Keys
    classes: Bytes

    def of(self, keys: Keys, kinds: Bytes) -> Bytes:
        """Punctuation and meta-words are high-frequency words whatever their counts."""
        places, listed = find(keys, self.keys)
        classes = np.full(len(keys), CONTENT, np.uint8)
        classes[listed] = self.classes[places[listed]]
        classes[kinds != WORD] = FREQUENT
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
