"""Choosing a story's headline among its articles' headlines."""

import re

import msgspec

from newsloom.aggregate.centre import Centre

_CANDIDATES_KEPT = 12
_USUAL_TERMS = 6
# Editors know a story by its headline, so it changes only for one that is clearly better.
_CHALLENGE = 1.15
_STAND_IN = 0.5
# What a headline keeps of its score for each flaw.
_FLAWS = {
    re.compile(r"(?:…|\.\.\.)\W*$"): 0.4,
    re.compile(r"[?!？！]"): 0.7,
    re.compile(r"(?i)^(?:why|how|what|here.s|this is|these|\d+ (?:things|ways|reasons))\b"): 0.7,
    re.compile(r"\b(?:[Yy]our?|[Ww]e|[Oo]ur)\b"): 0.8,
    re.compile(r"(?i)^(?:opinion|editorial|analysis|review)\b|\blive (?:updates|blog)"): 0.7,
    re.compile(r"[:|;(\[]|\s[-–—]+\s"): 0.88,
    re.compile(r"^(?=.*[A-Z]{4})[^a-z]*$"): 0.7,
    re.compile(r"^.{120}"): 0.8,
}


class _Candidate(msgspec.Struct, array_like=True, gc=False):
    text: str
    terms: list[str]
    plainness: float


class Headlines(msgspec.Struct, array_like=True):
    """The best few so far. The first is the story's."""

    candidates: list[_Candidate] = []

    @property
    def text(self) -> str:
        return self.candidates[0].text if self.candidates else ""

    @property
    def terms(self) -> list[str]:
        return self.candidates[0].terms if self.candidates else []

    def __contains__(self, text: str) -> bool:
        return any(candidate.text == text for candidate in self.candidates)

    def add(self, text: str, terms: list[str], centre: Centre, *, is_stand_in: bool) -> None:
        if text and text not in self:
            plainness = _STAND_IN if is_stand_in else 1.0
            for flaw, kept in _FLAWS.items():
                plainness *= kept if flaw.search(text) else 1
            self.candidates.append(_Candidate(text, terms, plainness))
        holder = self.text

        def score(candidate: _Candidate) -> float:
            merit = centre.closeness(candidate.terms, _USUAL_TERMS) * candidate.plainness
            return merit * (_CHALLENGE if candidate.text == holder else 1)

        self.candidates = sorted(self.candidates, key=score, reverse=True)[:_CANDIDATES_KEPT]
