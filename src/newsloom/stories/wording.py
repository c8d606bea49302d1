"""The words of an article or a post, as the terms and the lead that its sketch is made from."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from newsloom.records import Article, Item
from newsloom.text.encoder import MOST_TOKENS
from newsloom.text.headlines import clean_title
from newsloom.text.links import URL
from newsloom.text.words import capitalised_words, is_proper_name, is_stop_word, lemma, words

# One row for each distinct lemma, in order of `hash`; `rank` is its order of first appearance.
TERM = np.dtype([("hash", "<u4"), ("count", "<u2"), ("rank", "<u2"), ("flags", "u1")])
IN_TITLE, NAME, NUMBER = 1, 2, 4

_MOST_CHARACTERS = 20_000
_LONGEST_TITLE = 400
_LONGEST_NOTICE = 3000
_FEWEST_TITLE_TERMS = 3
_LEAST_TITLE_SHARE = 0.2
# A shorter body is too little to tell a copy, or a notice, by.
_FEWEST_BODY_TERMS = 20
# Editors cut wire copy from the bottom, so only the top is compared.
_SHINGLED_TERMS = 200
# An article with a title and this many words has so many terms that a short lead weaves it as well
# as a long one, and the encoder's time goes by the word.
_FULL_TEXT_WORDS, _SHORT_LEAD_WORDS = 150, 24
# Handles at the start only address a post. Further on they are names, as hashtags are words.
_POST_MARKUP = regex.compile(r"^(?:RT\b|[\s:]|@[\w.@-]+)+|\b(?:RT|via) @[\w.@-]+|&\w+;")
_TAG = regex.compile(r"(?<!\w)[#@](\w+)(?:[.@][\w.-]+\w)?")
_TAG_JOINT = regex.compile(r"(?<=\p{Ll})(?=[\p{Lu}\d])|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|_")


class _Term(NamedTuple):
    """A word that is no stop word, with the flags that it has wherever it stands."""

    lemma: str
    hash: int
    flags: int


@dataclass(frozen=True)
class Wording:
    title: str
    body: str
    lang: str

    @property
    def lead(self) -> str:
        """What the encoder reads."""
        body = self.body.split(maxsplit=_FULL_TEXT_WORDS)
        is_full = self.title and len(body) > _FULL_TEXT_WORDS
        opening = " ".join(body[: _SHORT_LEAD_WORDS if is_full else MOST_TOKENS])
        return ". ".join(filter(None, (self.title, opening)))

    @property
    def title_lemmas(self) -> tuple[str, ...]:
        return tuple(term.lemma for term in self._in_title)

    @property
    def terms(self) -> NDArray[np.void]:
        """Rows of `TERM`."""
        found = self._in_title + self._in_body
        counts = Counter([term.hash for term in found])
        flags = dict.fromkeys(counts, 0)
        for term in set(found):
            flags[term.hash] |= term.flags
        for term in self._in_title:
            flags[term.hash] |= IN_TITLE
        for term in self._terms(capitalised_words(f"{self.title}\n{self.body}")):
            if term.hash in flags:
                flags[term.hash] |= NAME
        rows = np.empty(len(counts), TERM)
        rows["hash"], rows["count"] = list(counts), list(counts.values())
        rows["rank"], rows["flags"] = np.arange(len(rows)), list(flags.values())
        return rows[rows["hash"].argsort()]

    @property
    def shingles(self) -> NDArray[np.uint32]:
        """A hash for each run of three terms at the top of the body, unless that is too short."""
        top = np.array([term.hash for term in self._in_body[:_SHINGLED_TERMS]], np.uint32)
        if len(top) < _FEWEST_BODY_TERMS:
            return top[:0]
        return np.unique(top[:-2] * np.uint32(961) + top[1:-1] * np.uint32(31) + top[2:])

    @property
    def is_notice(self) -> bool:
        """A body that hardly touches its title is a paywall or a notice, the same on every page."""
        if len(self.body) > _LONGEST_NOTICE or len(self._in_body) < _FEWEST_BODY_TERMS:
            return False
        wanted = set(self.title_lemmas)
        found = wanted.intersection(term.lemma for term in self._in_body)
        return len(wanted) >= _FEWEST_TITLE_TERMS and len(found) < _LEAST_TITLE_SHARE * len(wanted)

    @cached_property
    def _in_title(self) -> list[_Term]:
        return self._terms(words(self.title, self.lang))

    @cached_property
    def _in_body(self) -> list[_Term]:
        return self._terms(words(self.body, self.lang))

    def _terms(self, written: list[str]) -> list[_Term]:
        return list(filter(None, map(_term_finder(self.lang), written)))


def wording_of(item: Item, lang: str) -> Wording:
    """A post is all title, like the headline that it is about as long as."""
    text = URL.sub(" ", item.text[:_MOST_CHARACTERS])
    if isinstance(item, Article):
        whole = Wording(clean_title(item)[:_LONGEST_TITLE], text, lang)
        return Wording(whole.title, "", lang) if whole.is_notice else whole
    text = _TAG.sub(lambda tag: _TAG_JOINT.sub(" ", tag[1]), _POST_MARKUP.sub(" ", text))
    return Wording(text[:_LONGEST_TITLE].strip(), text[_LONGEST_TITLE:], lang)


@cache
def _term_finder(lang: str) -> Callable[[str], _Term | None]:
    return lru_cache(maxsize=200_000)(partial(_term, lang=lang))


def _term(word: str, lang: str) -> _Term | None:
    if word[0].isdigit():
        flags = NUMBER
    elif is_stop_word(word, lang):
        return None
    else:
        flags = NAME if is_proper_name(word, lang) else 0
    normal = lemma(word, lang)
    return _Term(normal, xxh32_intdigest(normal.encode(errors="replace")), flags)
