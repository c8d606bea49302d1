"""A trained mood model on one machine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from newsloom.moods.blend.feature_votes import FeatureVotes, score_features
from newsloom.moods.blend.regression import learn_votes, regression_sample
from newsloom.moods.features.word_classes import WordClasses, word_classes_of
from newsloom.moods.labels import DEFAULT_LABELS, LabelSet
from newsloom.moods.method import DEFAULT_METHOD, Method, neutral_among
from newsloom.moods.numeric.arrays import Ints, Keys, Longs, find
from newsloom.moods.posts import (
    Posts,
    from_cleaned,
    label_names,
    label_numbers,
    prepare,
    prepare_labelled,
)
from newsloom.moods.steps.index import Shard, extract_features
from newsloom.moods.steps.reference import NO_FOLD, Queries, Reference, arrange, attributes_of
from newsloom.moods.steps.vectors import Counted, PunctuationScale, build_vectors
from newsloom.moods.steps.vote import FeatureScores, classify


class TrainingIndex(NamedTuple):
    """What steps 1 and 2 make of the training posts. A new post is weighed by these counts."""

    words: WordClasses
    keys: Keys
    counts: Longs
    scale: PunctuationScale
    reference: Reference

    def counted(self, shard: Shard) -> Counted:
        places, known = find(shard.keys, self.keys)
        counts = np.zeros(len(known), np.int64)
        counts[known] = self.counts[places[known]]
        return Counted(shard, counts, known)


@dataclass(frozen=True)
class MoodModel:
    """`examples` has the cleaned `text` and the `label` of each training post.

    Their index takes over ten times the space, so it is not saved but built at the first use.
    """

    method: Method
    markers: LabelSet
    labels: tuple[str, ...]
    examples: pl.DataFrame
    votes: FeatureVotes | None

    def predict(self, texts: Iterable[str]) -> list[str]:
        """Each text's label, or `neutral` if it has nothing in common with the training posts."""
        return self.predict_with_scores(texts)[0]

    def predict_with_scores(self, texts: Iterable[str]) -> tuple[list[str], FeatureScores | None]:
        """With the features' vote, which only the blend has."""
        queries, feature_scores = self.queries(prepare(texts, self.markers))
        reference, ks = self.index.reference, [self.method.k]
        (winners,) = classify(queries, reference, len(self.labels), feature_scores, ks)
        return name_winners(winners, self.labels), feature_scores

    def queries(self, posts: Posts) -> tuple[Queries, FeatureScores | None]:
        index, tokens = self.index, posts.tokens
        shards = extract_features(tokens, index.words, self.method.bloom)
        counted = [index.counted(shard) for shard in shards]
        vectors = build_vectors(counted, tokens.posts, len(self.examples), self.method)
        unknown = np.full(tokens.posts, NO_FOLD, np.int32)
        punctuation = index.scale.weigh(tokens.punctuation, self.method)
        queries = Queries(
            vectors.postings.by_post(tokens.posts, index.reference.postings.keys),
            attributes_of(vectors.norms, punctuation, unknown, unknown),
        )
        if self.votes is None:
            return queries, None
        return queries, score_features(shards, tokens.punctuation, unknown, self.votes)

    @cached_property
    def index(self) -> TrainingIndex:
        tokens = from_cleaned(self.examples["text"]).tokens
        words = word_classes_of(tokens, self.method)
        shards = extract_features(tokens, words, self.method.bloom)
        counted = [Counted(shard, shard.counts, shard.counts > 0) for shard in shards]
        vectors = build_vectors(counted, tokens.posts, tokens.posts, self.method)
        scale = PunctuationScale(tokens.punctuation.max(axis=0), vectors.peaks)
        truth = label_numbers(self.examples["label"], self.labels)
        punctuation = scale.weigh(tokens.punctuation, self.method)
        attributes = attributes_of(vectors.norms, punctuation, truth, np.zeros_like(truth))
        return TrainingIndex(
            words,
            np.concatenate([shard.keys for shard in shards]),
            np.concatenate([shard.counts for shard in shards]),
            scale,
            arrange(vectors.postings, attributes),
        )


def train(
    texts: Iterable[str],
    labels: Iterable[str],
    method: Method = DEFAULT_METHOD,
    markers: LabelSet = DEFAULT_LABELS,
) -> MoodModel:
    """`markers` are stripped from the texts, now and when the model predicts."""
    return train_prepared(*prepare_labelled(texts, labels, markers), method, markers)


def train_prepared(posts: Posts, labels: pl.Series, method: Method, markers: LabelSet) -> MoodModel:
    names, votes = label_names(labels.unique().to_list()), None
    if method.name != "paper":
        sample = regression_sample(posts, label_numbers(labels, names), len(labels))
        words = word_classes_of(posts.tokens, method)
        votes = learn_votes(sample, len(names), words, method.bloom, None)
    examples = pl.DataFrame({"text": posts.texts, "label": labels})
    return MoodModel(method, markers, names, examples, votes)


def name_winners(winners: Ints, labels: Sequence[str]) -> list[str]:
    # NO_MATCH is -1.
    names = [*labels, neutral_among(labels)]
    return [names[winner] for winner in winners.tolist()]
