"""The news analysis paper's online clustering (its section 4.2), and its two plainer variants."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from newsloom.records import ItemId, Placement, StoryId
from newsloom.settings import MethodName
from newsloom.stories.days import REACH_DAYS, days_since_epoch
from newsloom.stories.method import NO_MATCH, Match
from newsloom.stories.minhash import BandIndex, Hashes, signature
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch
from newsloom.text.word_vectors import WordVectors

# The distance under which an article joins, chosen by training/stories/paper_thresholds.py.
THRESHOLDS: dict[MethodName, float] = {"paper": 0.725, "tfidf": 0.7, "jaccard": 0.825}

_PERMUTATIONS = 128
_LEAD_PERMUTATIONS = 64
_LEAD_TERMS = 20
_BUCKET_SIZE = 200
_MOST_CANDIDATES = 100
# Word Mover's Distance is the costly step, so it is only taken for the nearest by cosine.
_MOST_MOVED = 10


@dataclass(frozen=True, slots=True)
class _Member:
    sketch: Sketch
    story: StoryId


class PaperMethod:
    """An article joins the story of the nearest earlier article, if that is near enough."""

    def __init__(
        self,
        variant: MethodName,
        rarity: Rarity,
        word_vectors: WordVectors | None = None,
        threshold: float | None = None,
    ) -> None:
        self._variant = variant
        self._rarity = rarity
        self._word_vectors = word_vectors and lru_cache(maxsize=50_000)(word_vectors)
        self._threshold = threshold or THRESHOLDS[variant]
        self._members: dict[ItemId, _Member] = {}
        self._stories: dict[StoryId, list[_Member]] = {}
        self._index: BandIndex[ItemId] = BandIndex(rows=2, bucket_size=_BUCKET_SIZE)

    def add(self, story: StoryId, sketch: Sketch) -> None:
        member = self._members[sketch.item] = _Member(sketch, story)
        self._stories.setdefault(story, []).append(member)
        self._index.add(sketch.item, _signature(sketch))

    def forget(self, story: StoryId) -> None:
        for member in self._stories.pop(story):
            del self._members[member.sketch.item]
            self._index.remove(member.sketch.item, _signature(member.sketch))

    def match_article(self, sketch: Sketch) -> Match:
        return self._match(sketch, self._candidates(sketch, REACH_DAYS))

    def match_post(self, sketch: Sketch) -> Match:
        return self._match(sketch, self._candidates(sketch, REACH_DAYS if sketch.dated else np.inf))

    def _candidates(self, sketch: Sketch, reach: float) -> list[Sketch]:
        day = days_since_epoch(sketch.time)
        alike = (self._members[item].sketch for item in self._index.query(_signature(sketch)))
        in_reach = [other for other in alike if abs(days_since_epoch(other.time) - day) <= reach]
        return in_reach[:_MOST_CANDIDATES]

    def _match(self, sketch: Sketch, candidates: Sequence[Sketch]) -> Match:
        if not candidates:
            return NO_MATCH
        text_distances = self._text_distances(sketch, candidates)
        nearest = np.argsort(text_distances, kind="stable")[:_MOST_MOVED]
        placements = [self._weigh(sketch, candidates[n], float(text_distances[n])) for n in nearest]
        best = max(placements, key=lambda placement: placement.score)
        nearby = list(dict.fromkeys(placement.story for placement in placements))
        return Match(best, 1 - best.score < self._threshold, nearby)

    def _weigh(self, sketch: Sketch, other: Sketch, text_distance: float) -> Placement:
        distances = {"text_distance": text_distance}
        if self._word_vectors:
            moved = word_movers_distance(
                sketch.title_lemmas, other.title_lemmas, self._word_vectors
            )
            if moved is not None:
                distances["title_distance"] = moved
        score = 1 - sum(distances.values()) / len(distances)
        return Placement(self._members[other.item].story, "join", score, other.item, distances)

    def _text_distances(self, sketch: Sketch, others: Sequence[Sketch]) -> NDArray[np.float64]:
        own = sketch.terms
        theirs = np.frombuffer(b"".join(other.packed_terms for other in others), own.dtype)
        owner = np.repeat(np.arange(len(others)), [len(other.terms) for other in others])
        place = np.searchsorted(own["hash"], theirs["hash"]).clip(max=len(own) - 1)
        shared = own["hash"][place] == theirs["hash"]
        if self._variant == "jaccard":
            common = np.bincount(owner, shared)
            return 1 - common / (len(own) + np.bincount(owner) - common)
        own_weights, their_weights = (
            (1 + np.log(terms["count"])) * self._rarity.of(terms["hash"]) for terms in (own, theirs)
        )
        products = np.bincount(owner, shared * own_weights[place] * their_weights)
        lengths = np.linalg.norm(own_weights) * np.sqrt(np.bincount(owner, their_weights**2))
        return np.asarray(1 - products / lengths, np.float64)


def word_movers_distance(
    first: Sequence[str], second: Sequence[str], word_vectors: WordVectors
) -> float | None:
    """From 0 for the same words to 1 for unrelated ones; None if either has no known word."""
    bags = []
    for title in (first, second):
        counts = Counter(word for word in title if word_vectors(word) is not None)
        if not counts:
            return None
        mass = np.array(list(counts.values()), np.float64)
        bags.append((mass / mass.sum(), np.array([word_vectors(word) for word in counts])))
    (first_mass, first_vectors), (second_mass, second_vectors) = bags
    # The Euclidean distance of unit vectors, over that of two orthogonal ones.
    costs = np.sqrt(np.clip(1 - first_vectors @ second_vectors.T, 0, 1), dtype=np.float64)
    return float(_pot().emd2(first_mass, second_mass, costs))


@cache
def _pot() -> ModuleType:
    """POT is slow to import, and far slower if it finds PyTorch. Only one variant needs it."""
    os.environ.setdefault("POT_BACKEND_DISABLE_PYTORCH", "1")
    return import_module("ot")


def _signature(sketch: Sketch) -> Hashes:
    """Of the whole text, then of its lead: a post's few words are lost in a whole article's."""
    hashes = sketch.terms["hash"]
    if not len(hashes):
        return hashes
    lead = hashes[sketch.terms["rank"] < _LEAD_TERMS]
    return np.concatenate([signature(hashes, _PERMUTATIONS), signature(lead, _LEAD_PERMUTATIONS)])
