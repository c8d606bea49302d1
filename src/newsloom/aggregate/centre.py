"""The words that a story's headlines and leads keep using."""

from collections.abc import Collection, Set
from math import sqrt

from newsloom.phrases.frequent import TermCounts


class Centre(TermCounts):
    KEPT = 120

    def closeness(
        self, terms: Collection[str], shortest: int, told: Set[str] = frozenset()
    ) -> float:
        """In proportion to the cosine, except that nothing is gained by being under `shortest`.

        Terms that have been `told` already count for nothing.
        """
        counts = filter(None, map(self.terms.get, set(terms) - told if told else terms))
        return sum([count.weight for count in counts]) / sqrt(max(len(terms), shortest))
