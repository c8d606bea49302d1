"""Posts as one array of tokens, each reduced to hashes and flags."""

import html
import re
import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from newsloom.sentiment.faces import EMOTICON, face_of
from newsloom.text.links import URL

Tokens: TypeAlias = NDArray[np.void]

NO_KEY = 0
# Chinese and Japanese have no spaces, so each of their characters stands for a word.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_FLAGS = ("opens_text", "ends_clause", "negates", "alphabetic", "lower_case", "capitalised")
_FIELDS = np.dtype([("form", "<u8"), ("stem", "<u8"), *((flag, "?") for flag in _FLAGS)])
_PACKING = struct.Struct(f"<QQ{len(_FLAGS)}?")

_LETTER = rf"[^\W{UNSPACED}]"
_TOKEN = re.compile(
    rf"{_LETTER}+(?:['’`*]+{_LETTER}+)*|@\w[\w.@-]*|{EMOTICON.pattern}|\*\*+|\.\.+|[^\s#]"
)
_LINE_BREAK = re.compile(r"<br ?/?>|</?p>")
_HASHTAG = re.compile(r"#\w+")
_CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_APOSTROPHE = re.compile("['’`]")
_REPEATED_LETTER = re.compile(r"(.)\1\1+")
_NEGATION = re.compile(
    r"not?|never|nothing|nobody|none|neither|nor|without|hardly|cannot"
    r"|(?:ca|wo|ai|do|does|did|is|are|was|were|has|have|had|could|should|would)nt"
)
_OPENING = "\n"
_CLAUSE_ENDS = frozenset([_OPENING, *".,;:!?()", "..", "but", "and", "because"])
_STEM_LENGTH = 5
_MARKS_OUT_OF_TEN = frozenset(map(str, range(11)))


def tokenize(texts: Iterable[str]) -> Tokens:
    """The words, faces and punctuation of all texts, each text led by an `opens_text` token."""
    written = []
    for text in texts:
        text = URL.sub(" ", _LINE_BREAK.sub(" ", html.unescape(text)))
        written.append(_OPENING)
        written += _TOKEN.findall(_HASHTAG.sub(_split_camel_case, text))
    return np.frombuffer(bytearray().join(map(_packed, written)), dtype=_FIELDS)


def text_bounds(tokens: Tokens) -> NDArray[np.int64]:
    """Where each text begins, and at last where all end."""
    return np.append(np.flatnonzero(tokens["opens_text"]), len(tokens))


def word_key(word: str) -> int:
    """The `form` that the word has as a token."""
    return _key(_normal_form(word))


def find_keys(known: NDArray[np.uint64], keys: NDArray[np.uint64]) -> NDArray[np.int32]:
    """The place of each key among the `known`, which are in rising order, or -1."""
    # Looking the keys up in order is kinder to the processor's cache.
    order = keys.argsort()
    places = np.empty(len(keys), np.int32)
    places[order] = known.searchsorted(keys[order]).clip(max=len(known) - 1)
    return np.where(known[places] == keys, places, np.int32(-1))


def _split_camel_case(hashtag: re.Match[str]) -> str:
    return _CAMEL_CASE_BREAK.sub(" ", hashtag[0])


@lru_cache(maxsize=2**16)
def _packed(token: str) -> bytes:
    form = _normal_form(token)
    return _PACKING.pack(
        _key(form),
        _key(f"{form[:_STEM_LENGTH]}~") if len(form) >= _STEM_LENGTH else NO_KEY,
        token == _OPENING,
        form in _CLAUSE_ENDS,
        _NEGATION.fullmatch(form),
        form.isalpha(),
        token.islower() and token.isalpha(),
        token[0].isupper() and token[1:2].islower(),
    )


def _normal_form(token: str) -> str:
    if face := face_of(token):
        return face
    if token.startswith("@"):
        return "@"
    if token.isdigit():
        return token if token in _MARKS_OUT_OF_TEN else "00"
    return _REPEATED_LETTER.sub(r"\1\1", _APOSTROPHE.sub("", token.lower())) or "'"


def _key(form: str) -> int:
    return xxh3_64_intdigest(form.encode(errors="replace"))
