"""Why a post got its label: its nearest neighbours, and the features that voted for it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from newsloom.moods.arrays import find
from newsloom.moods.distances import measure_distances
from newsloom.moods.feature_votes import FeatureVotes, Opinions
from newsloom.moods.features import name_features
from newsloom.moods.method import Method
from newsloom.moods.model import MoodModel, name_winners
from newsloom.moods.posts import Posts, prepare
from newsloom.moods.reference import Queries, Reference
from newsloom.moods.vectors import UNIT
from newsloom.moods.vote import NO_MATCH, vote
from newsloom.moods.word_classes import WordClasses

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
    """`features` spoke most for the label; the paper's method has none."""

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
        opinions: Opinions | None,
        reference: Reference,
        shown: int,
    ) -> Iterator[tuple[Explanation, list[int]]]:
        """Each with its neighbours' origins, by which the caller fills in their texts."""
        keys, lists = reference.postings
        everything, k = slice(0, posts.tokens.posts), self.method.k
        names = name_features(posts.texts.to_list(), posts.tokens, self.words, self.method.bloom)
        for batch, near in measure_distances(queries, everything, reference, k):
            winners = vote(near, k, len(self.labels), opinions and opinions.of(batch))
            for row, label in enumerate(name_winners(winners, self.labels)):
                named, features = next(names), queries.vectors.row(batch.start + row)
                holders = {named[int(keys[each])]: lists.row(each) for each in features}
                nearest = near.posts[row, : min(shown, near.found[row])]
                neighbours = [
                    Neighbour(
                        text="",
                        label=self.labels[near.labels[row, rank]],
                        distance=round(math.sqrt(near.distances[row, rank]) / UNIT, 4),
                        shared=sorted(name for name in holders if post in holders[name]),
                    )
                    for rank, post in enumerate(nearest)
                ]
                strongest = self._strongest(named, winners[row])
                yield Explanation(label, strongest, neighbours), reference.origins[nearest].tolist()

    def _strongest(self, named: dict[int, str], winner: int) -> list[str]:
        if self.votes is None or winner == NO_MATCH:
            return []
        keys, (lesson,) = np.array(list(named), np.uint64), self.votes.lessons
        rows, known = find(keys, self.votes.keys)
        pulls = lesson.weights[rows[known]] * lesson.votes[rows[known], winner]
        order = np.argsort(-pulls, kind="stable")[:_STRONGEST_FEATURES]
        return [named[int(keys[known][at])] for at in order if pulls[at] > 0]


def explain(model: MoodModel, texts: Iterable[str], shown: int = 5) -> list[Explanation]:
    """Each text's label as `predict` gives it, with up to `shown` of its neighbours."""
    posts, index = prepare(texts, model.markers), model.index
    explainer = Explainer(model.method, model.labels, index.words, model.votes)
    found = explainer.explain(posts, *model.queries(posts), index.reference, shown)
    return [with_texts(each, model.examples["text"].gather(rows).to_list()) for each, rows in found]


def with_texts(explanation: Explanation, texts: Iterable[str]) -> Explanation:
    pairs = zip(explanation.neighbours, texts, strict=True)
    return replace(
        explanation, neighbours=[replace(each, text=" ".join(text.split())) for each, text in pairs]
    )
