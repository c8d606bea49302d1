"""Why a post got its label: its nearest neighbours, and the features that voted for it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from newsloom.moods.blend.feature_votes import FeatureVotes
from newsloom.moods.features.names import name_features
from newsloom.moods.features.word_classes import WordClasses
from newsloom.moods.method import Method
from newsloom.moods.model import MoodModel, name_winners
from newsloom.moods.numeric.arrays import Ints, find
from newsloom.moods.numeric.lists import Postings
from newsloom.moods.posts import Posts, prepare
from newsloom.moods.steps.distances import measure_distances
from newsloom.moods.steps.reference import Queries, Reference
from newsloom.moods.steps.vectors import UNIT
from newsloom.moods.steps.vote import NO_MATCH, FeatureScores, vote

_STRONGEST_FEATURES = 5


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A training post as it was cleaned, and the features that it shares with the post."""

    text: str
    label: str
    distance: float
    shared: list[str]


@dataclass(frozen=True, slots=True)
class Explanation:
    """`features` voted most for the label; the paper's method has none."""

    label: str
    features: list[str]
    neighbours: list[Neighbour]


class Explainer(NamedTuple):
    """What both engines know of a model."""

    method: Method
    labels: Sequence[str]
    words: WordClasses
    votes: FeatureVotes | None

    def explain(
        self,
        posts: Posts,
        queries: Queries,
        feature_scores: FeatureScores | None,
        reference: Reference,
        shown: int,
    ) -> Iterator[tuple[Explanation, list[int]]]:
        """Each with its neighbours' origins, by which the caller fills in their texts."""
        everything, k = slice(0, posts.tokens.posts), self.method.k
        names = name_features(posts.texts.to_list(), posts.tokens, self.words, self.method.bloom)
        for batch, near in measure_distances(queries, everything, reference, k):
            winners = vote(near, k, len(self.labels), feature_scores and feature_scores.of(batch))
            for row, label in enumerate(name_winners(winners, self.labels)):
                named, features = next(names), queries.vectors.row(batch.start + row)
                nearest = near.posts[row, : min(shown, near.found[row])].tolist()
                shared = _shared_features(reference.postings, features, nearest)
                neighbours = [
                    Neighbour(
                        text="",
                        label=self.labels[near.labels[row, rank]],
                        distance=_distance(near.distances[row, rank]),
                        shared=sorted({named[key] for key in shared[rank]}),
                    )
                    for rank in range(len(nearest))
                ]
                strongest = self._strongest(named, winners[row])
                yield Explanation(label, strongest, neighbours), reference.origins[nearest].tolist()

    def _strongest(self, named: dict[int, str], winner: int) -> list[str]:
        if self.votes is None or winner == NO_MATCH:
            return []
        keys, (regression,) = np.array(list(named), np.uint64), self.votes.regressions
        rows, known = find(keys, self.votes.keys)
        pulls = regression.weights[rows[known]] * regression.votes[rows[known], winner]
        order = np.argsort(-pulls, kind="stable")[:_STRONGEST_FEATURES]
        return [named[key] for key in keys[known][order[pulls[order] > 0]].tolist()]


def _distance(squared: int) -> float:
    """Rounded weights can put a post's own copy at a squared distance just below zero."""
    return round(math.sqrt(max(squared, 0)) / UNIT, 4)


def _shared_features(postings: Postings, features: Ints, posts: list[int]) -> list[list[int]]:
    """For each of `posts`, the keys of those `features` that it has."""
    lists = postings.lists.rows(features.astype(np.int64))
    keys = postings.keys[features].repeat(lists.lengths)
    return [keys[lists.items == post].tolist() for post in posts]


def explain(model: MoodModel, texts: Iterable[str], shown: int = 5) -> list[Explanation]:
    """Each text's label as `predict` gives it, with up to `shown` of its neighbours."""
    posts, index = prepare(texts, model.markers), model.index
    explainer = Explainer(model.method, model.labels, index.words, model.votes)
    examples = model.examples["text"]
    found = explainer.explain(posts, *model.queries(posts), index.reference, shown)
    return [with_texts(each, (examples[row] for row in rows)) for each, rows in found]


def with_texts(explanation: Explanation, texts: Iterable[str]) -> Explanation:
    pairs = zip(explanation.neighbours, texts, strict=True)
    return replace(
        explanation, neighbours=[replace(each, text=" ".join(text.split())) for each, text in pairs]
    )
