"""How rare each term is in the recent news (inverse document frequency, kept online)."""

import numpy as np
from numpy.typing import NDArray

from newsloom.stories.minhash import Hashes
from newsloom.stories.sketch import Sketch

_BUCKETS = 1 << 20
# Counts halve at this many articles, so that last year's big name becomes rare again.
_MEMORY = 50_000
# Without these imagined articles, the first event on a new desk would look like stop words.
_PRIOR_ARTICLES = 100
_LEAD_TERMS = 40


class Rarity:
    def __init__(self) -> None:
        self._articles = 0.0
        self._counts = np.zeros(_BUCKETS, np.float32)

    def observe(self, sketch: Sketch) -> None:
        self._articles += 1
        self._counts[sketch.terms["hash"] % _BUCKETS] += 1
        if self._articles >= _MEMORY:
            self._articles /= 2
            self._counts /= 2

    def of(self, terms: Hashes) -> NDArray[np.float32]:
        odds = (self._articles + _PRIOR_ARTICLES) / (self._counts[terms % _BUCKETS] + 1)
        return np.asarray(np.log(odds), np.float32)

    def key_terms(self, sketch: Sketch, limit: int) -> list[int]:
        """The most telling terms of the title and the lead."""
        lead = sketch.terms[sketch.terms["rank"] < _LEAD_TERMS]
        weight = self.of(lead["hash"]) * (1 + np.log(lead["count"]) + (lead["flags"] > 0))
        return list(map(int, lead["hash"][np.argsort(-weight, kind="stable")[:limit]]))
