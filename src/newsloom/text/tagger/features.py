"""What the network is told about a word. Training and tagging share it: a change needs both."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from newsloom.text.links import URL
from newsloom.text.words import without_accents

SHAPE_BUCKETS = 1_024
AFFIX_BUCKETS = 16_384
UNKNOWN_WORD = 0

_PLAIN_PUNCTUATION = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "--", "—": "--"})
_LONG_RUN = re.compile(r"(.)\1{2,}")


def word_key(word: str) -> int:
    """The word's key in the lexicon, which disregards case and accents."""
    return _hash(_fold(word))


def word_features(words: Sequence[str], lexicon: NDArray[np.uint64]) -> NDArray[np.int64]:
    """A row a word: its place in the sorted `lexicon` counted from 1, its shape, three affixes."""
    hashes = np.array([_hashes(word) for word in words], dtype=np.uint64).reshape(-1, 5)
    places = np.searchsorted(lexicon, hashes[:, 0]).clip(max=len(lexicon) - 1)
    features = np.empty(hashes.shape, dtype=np.int64)
    features[:, 0] = np.where(lexicon[places] == hashes[:, 0], places + 1, UNKNOWN_WORD)
    features[:, 1] = hashes[:, 1] % SHAPE_BUCKETS
    features[:, 2:] = hashes[:, 2:] % AFFIX_BUCKETS
    return features


@lru_cache(maxsize=50_000)
def _hashes(word: str) -> tuple[int, ...]:
    folded = _fold(word)
    affixes = f"{folded[:3]}<", f">{folded[-2:]}", f">>{folded[-4:]}"
    return tuple(map(_hash, (folded, _shape(word), *affixes)))


def _fold(word: str) -> str:
    if URL.match(word):
        return "http://"
    if word.startswith("@") and len(word) > 1:
        return "@user"
    return without_accents(word).translate(_PLAIN_PUNCTUATION).lower()


def _shape(word: str) -> str:
    """`McCain` is `XxXxx`, `1,000` is `d,dd`, and any emoji is `S`."""
    return _LONG_RUN.sub(r"\1\1", "".join(map(_character_class, word[:20])))[:5]


def _character_class(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    if character.isdigit():
        return "d"
    return character if character in ".,:@" else unicodedata.category(character)[0]


def _hash(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace"))
