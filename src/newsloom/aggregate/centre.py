"""The words that a story's headlines and leads keep using."""

from collections.abc import Collection, Iterable, Set
from math import sqrt

import msgspec

from newsloom.phrases.frequent import Counted, trim

_TERMS_KEPT = 120


class Centre(msgspec.Struct, array_like=True):
    terms: dict[str, Counted] = {}
    unseen: int = 0

    def add(self, terms: Iterable[str], weight: int) -> None:
        for term in terms:
            if (count := self.terms.get(term)) is None:
                self.terms[term] = Counted(weight, self.unseen)
            else:
                count.weight += weight
        self.unseen = max(self.unseen, trim(self.terms, _TERMS_KEPT))

    def closeness(
        self, terms: Collection[str], shortest: int, told: Set[str] = frozenset()
    ) -> float:
        """In proportion to the cosine, except that nothing is gained by being under `shortest`.

        Terms that have been `told` already count for nothing.
        """
        counts = filter(None, map(self.terms.get, set(terms) - told if told else terms))
        return sum([count.weight for count in counts]) / sqrt(max(len(terms), shortest))
