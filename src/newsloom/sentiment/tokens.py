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
_FLAGS = ("opens_text", "ends_clause", "negates", "alphabetic", "lower_case", "capitalised")
_FIELDS = np.dtype([("form", "<u8"), ("stem", "<u8"), *((flag, "?") for flag in _FLAGS)])
_PACKING = struct.Struct(f"<QQ{len(_FLAGS)}?")

_TOKEN = re.compile(rf"\w+(?:['’`*]+\w+)*|@\w[\w.@-]*|{EMOTICON.pattern}|\*\*+|\.\.+|[^\w\s#]")
_HASHTAG = re.compile(r"#\w+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_APOSTROPHE = re.compile("['’`]")
_DRAWN_OUT = re.compile(r"(.)\1\1+")
_NEGATION = re.compile(
    r"not?|never|nothing|nobody|none|neither|nor|without|hardly|cannot"
    r"|(?:ca|wo|ai|do|does|did|is|are|was|were|has|have|had|could|should|would)nt"
)
_OPENING = "\n"
_CLAUSE_ENDS = frozenset([_OPENING, *".,;:!?()", "..", "but", "and", "because"])
_STEM_LENGTH = 5


def tokenize(texts: Iterable[str]) -> Tokens:
    """The words, faces and punctuation of all texts, each text led by an `opens_text` token."""
    written = []
    for text in texts:
        text = URL.sub(" ", html.unescape(text))
        written.append(_OPENING)
        written += _TOKEN.findall(_HASHTAG.sub(_split_camel_case, text))
    return np.frombuffer(bytearray().join(map(_packed, written)), dtype=_FIELDS)


def _split_camel_case(hashtag: re.Match[str]) -> str:
    return _HUMP.sub(" ", hashtag[0])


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
        return "0"
    return _DRAWN_OUT.sub(r"\1\1", _APOSTROPHE.sub("", token.lower())) or "'"


def _key(form: str) -> int:
    return xxh3_64_intdigest(form.encode(errors="replace"))
