"""The normal form under which the spellings of a phrase are counted as one."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

from newsloom.records import Article
from newsloom.text.words import content_lemmas, lemma, without_accents, words

# Text is normalised a piece at a time, since nearly every piece has been seen before.
_PIECE = re.compile(r"\S{1,40}")
_PIECES_REMEMBERED = 100_000
SEARCHED_CHARACTERS = 8_000


def key_of(text: str, lang: str) -> str:
    """The lemmas, a space apart: "Gas leaks" and "gas leak" are both "gas leak"."""
    return " ".join(filter(None, map(_lemmatiser(lang), _PIECE.findall(text))))


def searched_text(article: Article) -> str:
    """As much of an article as is read without tagging."""
    return f"{article.title} {article.text[:SEARCHED_CHARACTERS]}"


class FullText:
    """An article's lemmas, in which a phrase can be counted without tagging them."""

    def __init__(self, article: Article) -> None:
        lemmas = key_of(searched_text(article), article.lang or "")
        self.words = Counter(lemmas.split())
        self._spaced = f" {lemmas} "

    def count(self, key: str) -> int:
        if " " not in key:
            return self.words[key]
        has_words = all(map(self.words.__contains__, key.split()))
        return self._spaced.count(f" {key} ") if has_words else 0


def terms_of(text: str, lang: str) -> list[str]:
    """The distinct lemmas that are not stop words."""
    terms = " ".join(map(_content_lemmatiser(lang), _PIECE.findall(text)))
    return list(dict.fromkeys(terms.split()))


@cache
def _lemmatiser(lang: str) -> Callable[[str], str]:
    return lru_cache(_PIECES_REMEMBERED)(
        lambda piece: " ".join(lemma(word, lang) for word in words(_plain(piece, lang), lang))
    )


@cache
def _content_lemmatiser(lang: str) -> Callable[[str], str]:
    return lru_cache(_PIECES_REMEMBERED)(
        lambda piece: " ".join(content_lemmas(_plain(piece, lang), lang))
    )


def _plain(piece: str, lang: str) -> str:
    """English publishers keep or drop an accent as they like: "Beyoncé" is "Beyonce"."""
    return without_accents(piece) if lang == "en" else piece
