"""What a watchlist looks for, and whether a story has it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from newsloom.errors import NewsloomError
from newsloom.newsroom.swings import Swing, latest_swing
from newsloom.phrases.keys import key_of, terms_of
from newsloom.records import Story

_MOST_TERMS = 50
_LONGEST_TERM = 80
_MOST_PUBLISHERS = 1000
_SWING_POINTS = range(5, 101)


class WatchlistError(NewsloomError):
    """A watchlist is incomplete or past its limits."""


class Candidate:
    """A story as rules read it. Each part is worked out when the first rule asks for it."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.publishers = story.independent_publishers

    @cached_property
    def swing(self) -> Swing | None:
        return latest_swing(self.story.timeline)

    def has_words(self, term: str) -> bool:
        if acronym := _ambiguous_acronym(term, self.story.lang):
            return acronym in self._spellings
        return self._holds(self._text, term)

    def has_entity(self, term: str) -> bool:
        return self._holds(self._names, term)

    @cached_property
    def _names(self) -> str:
        return self._lemmas(entity.name for entity in self.story.entities)

    @cached_property
    def _text(self) -> str:
        return self._lemmas(self._texts())

    @cached_property
    def _spellings(self) -> set[str]:
        return set(re.findall(r"\w+", " ".join(self._texts()).replace(".", "")))

    def _texts(self) -> list[str]:
        story = self.story
        summary, names = (quote.text for quote in story.summary), (e.name for e in story.entities)
        return [story.headline, *story.phrases, *summary, *names]

    def _lemmas(self, texts: Iterable[str]) -> str:
        """The bar keeps a term from matching across two texts."""
        return "".join(f" {_key(text, self.story.lang)} |" for text in texts)

    def _holds(self, lemmas: str, term: str) -> bool:
        return f" {_key(term, self.story.lang)} " in lemmas


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """Every condition that is given must hold; of a list of words or entities, any one will do.

    `publishers` counts independent ones, and `swing` is in percentage points.
    """

    words: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    publishers: int | None = None
    swing: int | None = None

    def __post_init__(self) -> None:
        _check_terms(self.words, "words")
        _check_terms(self.entities, "entities")
        if self.publishers is not None and not 1 <= self.publishers <= _MOST_PUBLISHERS:
            raise WatchlistError(f"The number of publishers is from 1 to {_MOST_PUBLISHERS:,}.")
        if self.swing is not None and self.swing not in _SWING_POINTS:
            raise WatchlistError(
                f"A swing is from {_SWING_POINTS[0]} to {_SWING_POINTS[-1]} percentage points."
            )
        if not (self.words or self.entities or self.publishers or self.swing):
            raise WatchlistError(
                "The watchlist has no condition. Give words, entities, publishers or a swing."
            )

    def reasons(self, candidate: Candidate) -> list[str]:
        """Why the story matches; nothing if it does not."""
        reasons = []
        if self.publishers:
            if candidate.publishers < self.publishers:
                return []
            reasons.append(f"Independent publishers: {candidate.publishers}")
        if self.swing:
            if candidate.swing is None or candidate.swing.points < self.swing:
                return []
            reasons.append(str(candidate.swing))
        for label, terms, has in (
            ("Entities", self.entities, candidate.has_entity),
            ("Words", self.words, candidate.has_words),
        ):
            if found := list(filter(has, terms)):
                reasons.append(f"{label}: {', '.join(found)}")
            elif terms:
                return []
        return reasons


_key = lru_cache(maxsize=20_000)(key_of)


@lru_cache(maxsize=20_000)
def _ambiguous_acronym(term: str, lang: str) -> str | None:
    """The letters of a term such as WHO or U.S., which in lower case is in every other story."""
    letters = term.replace(".", "")
    is_acronym = letters.isalpha() and letters.isupper()
    return letters if is_acronym and not terms_of(letters.lower(), lang) else None


def _check_terms(terms: Sequence[str], kind: str) -> None:
    if len(terms) > _MOST_TERMS:
        raise WatchlistError(f"A watchlist takes at most {_MOST_TERMS} {kind}, not {len(terms):,}.")
    for term in terms:
        if len(term) > _LONGEST_TERM or not term.isprintable():
            raise WatchlistError(
                f"Each of the {kind} is one line of up to {_LONGEST_TERM} characters."
            )
        if not any(map(str.isalnum, term)):
            raise WatchlistError(f"“{term}” has no letter or digit. Take it out of the {kind}.")
