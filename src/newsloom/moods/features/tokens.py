"""Cleaned posts as arrays of hashed tokens, with the counts for the five punctuation features."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl
import regex

from newsloom.moods.numeric.arrays import Bytes, Ints, Keys, Longs, offsets
from newsloom.moods.numeric.kernels import kernel

# What a token is. A run is two or more punctuation marks; URL, REF, TAG and RT are meta-words.
WORD, MARK, RUN, META = range(4)
PUNCTUATION_FEATURES = ("words", "exclamation marks", "question marks", "quotes", "capitals")
_WORDS, _EXCLAMATIONS, _QUESTIONS, _QUOTES, _CAPITALS = range(5)

_LETTER, _UPPER, _DIGIT, _ALONE = 1, 2, 4, 8
_PUNCTUATION, _APOSTROPHE, _QUOTE, _STOP = 16, 32, 64, 128
_NOT_EMOJI = r"--[\p{Extended_Pictographic}\p{Variation_Selector}\u20e3]"
_CHARACTERS = {
    _LETTER: rf"[[\p{{L}}\p{{M}}\p{{Nd}}_]{_NOT_EMOJI}]",
    _UPPER: r"\p{Lu}",
    _DIGIT: r"[\p{Nd}_]",
    # These scripts put no spaces between words, so their n-grams are of characters.
    _ALONE: r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]",
    _PUNCTUATION: rf"[[\p{{P}}$+<=>^`|~]--_{_NOT_EMOJI}]",
    _APOSTROPHE: "['’]",
    _QUOTE: '["“”„«»]',
    _STOP: "[.!?…\n。！？؟।]",
}
# Above this code point there are only tags, selectors and private characters.
_LAST_CHARACTER = 0x3FFFF

_FNV_BASIS, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


class Tokens(NamedTuple):
    """Post `p` has the tokens from `starts[p]` to `starts[p + 1]`.

    Two words are in one n-gram only if they have the same `clause`. Posts with the same words
    have the same fingerprint. A token's `place` is its first character and the one after it.
    A proper word has no digit or underscore.
    """

    starts: Longs
    keys: Keys
    kinds: Bytes
    clauses: Ints
    places: Ints
    punctuation: Ints
    proper_words: Ints
    fingerprints: Keys

    @property
    def posts(self) -> int:
        return len(self.fingerprints)


def tokenize(texts: pl.Series) -> Tokens:
    characters = np.frombuffer(texts.str.join("").item().encode("utf-32-le"), np.int32)
    room, posts = len(characters), len(texts)
    found = Tokens(
        np.zeros(posts + 1, np.int64),
        np.empty(room, np.uint64),
        np.empty(room, np.uint8),
        np.empty(room, np.int32),
        np.empty((room, 2), np.int32),
        np.zeros((posts, len(PUNCTUATION_FEATURES)), np.int32),
        np.zeros(posts, np.int32),
        np.zeros(posts, np.uint64),
    )
    _scan(characters, offsets(texts.str.len_chars().to_numpy()), *_character_tables(), found)
    used = {
        name: getattr(found, name)[: found.starts[-1]].copy()
        for name in ("keys", "kinds", "clauses", "places")
    }
    return found._replace(**used)


def join_tokens(parts: Sequence[Tokens]) -> Tokens:
    starts = offsets(np.concatenate([np.diff(part.starts) for part in parts]))
    _, *columns = zip(*parts, strict=True)
    return Tokens(starts, *map(np.concatenate, columns))


@kernel
def mix(key: np.uint64) -> np.uint64:
    """The finaliser of SplitMix64: every bit of the result depends on every bit of the key."""
    key = (key ^ (key >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ (key >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return key ^ (key >> np.uint64(31))


@kernel
def chain(key: np.uint64, following: np.uint64) -> np.uint64:
    """The key of a sequence, from that of its beginning and that of its last element."""
    return mix(key * _FNV_PRIME + following)


@cache
def _character_tables() -> tuple[Bytes, Ints]:
    """Each code point's classes, and the code point that it is read as."""
    points = np.arange(_LAST_CHARACTER + 1, dtype=np.int32)
    everything = points.tobytes().decode("utf-32-le", "surrogatepass")
    classes = np.zeros(len(points), np.uint8)
    for flag, pattern in _CHARACTERS.items():
        for run in regex.finditer(f"(?V1){pattern}+", everything):
            classes[run.start() : run.end()] |= flag
    for point in np.flatnonzero(classes & _UPPER):
        points[point] = ord(everything[point].lower()[0])
    points[ord("’")] = ord("'")
    return classes, points


def _spelling(word: str) -> int:
    key = int(_FNV_BASIS)
    for character in word:
        key = (key ^ ord(character)) * int(_FNV_PRIME) % 2**64
    return key


_URL, _REF, _TAG, _RT = (np.uint64(_spelling(word)) for word in ("url", "ref", "tag", "rt"))


@kernel
def _token_end(text: Ints, at: int, end: int, classes: Bytes) -> int:
    first = classes[min(text[at], _LAST_CHARACTER)]
    at += 1
    while at < end and not first & _ALONE:
        following = classes[min(text[at], _LAST_CHARACTER)]
        if first & _LETTER and following & _APOSTROPHE and at + 1 < end:
            following = classes[min(text[at + 1], _LAST_CHARACTER)]
        if following & _ALONE or not following & first & (_LETTER | _PUNCTUATION):
            break
        at += 1
    return at


@kernel
def _scan(text: Ints, bounds: Longs, classes: Bytes, folded: Ints, out: Tokens) -> None:
    starts, keys, kinds, clauses, places, punctuation, proper_words, fingerprints = out
    token = 0
    for post in range(len(bounds) - 1):
        at, clause = bounds[post], 0
        while at < bounds[post + 1]:
            first = classes[min(text[at], _LAST_CHARACTER)]
            if not first & (_LETTER | _PUNCTUATION):
                clause += first & _STOP != 0
                at += 1
                continue
            end = _token_end(text, at, bounds[post + 1], classes)
            key, every, some = _FNV_BASIS, first, first
            for place in range(at, end):
                character = text[place]
                key = (key ^ np.uint64(folded[character])) * _FNV_PRIME
                every &= classes[character]
                some |= classes[character]
                if first & _PUNCTUATION:
                    punctuation[post, _EXCLAMATIONS] += character == 0x21 or character == 0xFF01
                    punctuation[post, _QUESTIONS] += character == 0x3F or character == 0xFF1F
                    punctuation[post, _QUOTES] += classes[character] & _QUOTE != 0
            if first & _PUNCTUATION:
                kind = RUN if end - at > 1 else MARK
            elif every & _UPPER and key in (_URL, _REF, _TAG, _RT):
                kind, key = META, ~key
            else:
                kind = WORD
                punctuation[post, _WORDS] += 1
                punctuation[post, _CAPITALS] += first & _UPPER != 0
                proper_words[post] += not some & _DIGIT
                fingerprints[post] = chain(fingerprints[post], key)
            clause += kind == META or some & _STOP != 0
            keys[token], kinds[token], clauses[token] = mix(key), kind, clause
            places[token, 0], places[token, 1] = at - bounds[post], end - bounds[post]
            token += 1
            at = end
        starts[post + 1] = token
