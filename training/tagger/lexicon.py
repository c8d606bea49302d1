"""The student's knowledge of words that its examples lack, from spaCy's pretrained vectors."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import regex
import spacy
from numpy.typing import NDArray

from newsloom.text.tagger.features import word_key
from training.tagger.examples import Example

SPACY = "en_core_web_lg"

_FREQUENT = 4
_WORTH_KEEPING = regex.compile(r"[\p{L}.&']{1,20}|\d{1,4}(?:s|st|nd|rd|th)?|\W{1,3}")


class Lexicon(NamedTuple):
    """Sorted `keys`. The other arrays have a row more: the first is for unknown words.

    `facts` holds a word's vector, then how common it is in lower case, capitalised and in capitals.
    `frequent` numbers, from 1, the words seen often enough to learn a vector of their own.
    """

    keys: NDArray[np.uint64]
    facts: NDArray[np.float32]
    frequent: NDArray[np.int64]


def build_lexicon(examples: list[Example]) -> Lexicon:
    vocabulary = spacy.load(SPACY).vocab
    vectors = vocabulary.vectors
    # The spellings are listed from the commonest down.
    spellings = [
        (word_key(word), word, row)
        for string, row in vectors.key2row.items()
        if _WORTH_KEEPING.fullmatch(word := vocabulary.strings[string])
    ]
    counts = Counter(word_key(w) for example in examples for chunk in example for w in chunk.words)
    frequent_keys = [key for key, count in counts.items() if count >= _FREQUENT]
    keys = sorted({key for key, _, _ in spellings}.union(frequent_keys))
    places = {key: place for place, key in enumerate(keys, start=1)}

    width = vectors.shape[1]
    facts = np.zeros((len(keys) + 1, width + 3), dtype=np.float32)
    commonness = np.log(2 * len(spellings) / np.arange(1, len(spellings) + 1)) / 3
    for (key, word, row), common in zip(spellings[::-1], commonness[::-1], strict=True):
        facts[places[key], :width] = vectors.data[row]
        facts[places[key], width + word[0].isupper() + word.isupper()] = common
    frequent = np.zeros(len(facts), dtype=np.int64)
    frequent[[places[key] for key in frequent_keys]] = np.arange(1, len(frequent_keys) + 1)
    return Lexicon(np.array(keys, dtype=np.uint64), facts, frequent)
