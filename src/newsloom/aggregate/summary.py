"""A story's summary: central sentences of its articles, word for word."""

from collections.abc import Sequence

import msgspec

from newsloom.aggregate.centre import Centre
from newsloom.aggregate.quotable import quotability
from newsloom.records import Article, Quote

_SENTENCES_SHOWN = 3
_CANDIDATES_KEPT = 24
_USUAL_TERMS = 14
# The further down its article, the more a sentence takes for granted.
_DECAY = 0.85
# A sentence repeats another if it has this share of the terms of the shorter one.
_REPEAT = 0.5
# It repeats the headline if this share of its own terms are the headline's.
_ECHO = 0.7
_SAME_PUBLISHER = 0.5


class _Sentence(msgspec.Struct, array_like=True, gc=False):
    quote: Quote
    terms: frozenset[str]
    place: int
    merit: float


class Summary(msgspec.Struct, array_like=True):
    candidates: list[_Sentence] = []

    def add(self, article: Article, lead: Sequence[tuple[str, list[str]]], centre: Centre) -> None:
        """Consider the article's first sentences, each given with its terms."""
        for place, (text, terms) in enumerate(lead):
            if terms and (merit := quotability(text, article.lang or "")):
                quote = Quote(text, article.id, article.publisher, article.url)
                self.candidates.append(
                    _Sentence(quote, frozenset(terms), place, merit * _DECAY**place)
                )
        if len(self.candidates) > _CANDIDATES_KEPT * 3 // 2:
            self._trim(centre)

    def quotes(self, centre: Centre, headline_terms: Sequence[str]) -> list[Quote]:
        """The most central sentence, then those that add most to it."""
        headline = set(headline_terms)
        remaining = [
            sentence
            for sentence in self.candidates
            if len(headline & sentence.terms) < _ECHO * len(sentence.terms)
        ]
        chosen: list[_Sentence] = []
        told: set[str] = set()

        def gain(sentence: _Sentence) -> float:
            voices = [_voice(other) for other in chosen]
            variety = _SAME_PUBLISHER if _voice(sentence) in voices else 1
            return variety * sentence.merit * centre.closeness(sentence.terms, _USUAL_TERMS, told)

        while remaining and len(chosen) < _SENTENCES_SHOWN:
            best = max(remaining, key=gain)
            chosen.append(best)
            told.update(best.terms)
            remaining = [sentence for sentence in remaining if not _repeats(sentence, best)]
        return [sentence.quote for sentence in sorted(chosen, key=lambda s: s.place)]

    def _trim(self, centre: Centre) -> None:
        """Keep the best of each kind, or a large story would hold only versions of one lead."""
        self.candidates.sort(key=lambda s: -s.merit * centre.closeness(s.terms, _USUAL_TERMS))
        kept: list[_Sentence] = []
        for sentence in self.candidates:
            if len(kept) < _CANDIDATES_KEPT and not any(_repeats(sentence, k) for k in kept):
                kept.append(sentence)
        self.candidates = kept


def _voice(sentence: _Sentence) -> str:
    return (sentence.quote.publisher or sentence.quote.article).casefold()


def _repeats(sentence: _Sentence, other: _Sentence) -> bool:
    shared = len(sentence.terms & other.terms)
    return shared >= _REPEAT * min(len(sentence.terms), len(other.terms))
