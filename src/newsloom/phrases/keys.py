"""The normal form under which the spellings of a phrase are counted as one."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from newsloom.text.words import content_lemmas, lemma, words

# Text is normalised a piece at a time, since nearly every piece has been seen before.
_PIECE = re.compile(r"\S{1,40}")
_PIECES_REMEMBERED = 100_000


def key_of(text: str, lang: str) -> str:
    """The lemmas, a space apart: "Gas leaks" and "gas leak" are both "gas leak"."""
    return " ".join(filter(None, map(_lemmatiser(lang), _PIECE.findall(text))))


def terms_of(text: str, lang: str) -> list[str]:
    """The distinct lemmas that are not stop words."""
    terms = " ".join(map(_content_lemmatiser(lang), _PIECE.findall(text)))
    return list(dict.fromkeys(terms.split()))


@cache
def _lemmatiser(lang: str) -> Callable[[str], str]:
    return lru_cache(_PIECES_REMEMBERED)(
        lambda piece: " ".join(lemma(word, lang) for word in words(piece, lang))
    )


@cache
def _content_lemmatiser(lang: str) -> Callable[[str], str]:
    return lru_cache(_PIECES_REMEMBERED)(lambda piece: " ".join(content_lemmas(piece, lang)))
