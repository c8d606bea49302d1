"""Learning the features' votes: a logistic regression, by AdaGrad in a fixed order of posts.

The constants were chosen together on five corpora, which docs/moods.md names.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from newsloom.moods.arrays import Bytes, Floats, Ints, Keys, Longs, kernel
from newsloom.moods.feature_votes import (
    PUNCTUATION_ROWS,
    Evidence,
    FeatureVotes,
    Lesson,
    Singles,
    gather_evidence,
    list_voters,
    voter_room,
)
from newsloom.moods.index import Shard, extract_features
from newsloom.moods.lists import Lists
from newsloom.moods.method import Bloom
from newsloom.moods.posts import Posts, fold_of, from_cleaned
from newsloom.moods.threads import in_parallel
from newsloom.moods.word_classes import WordClasses

# Both bound the memory of the one task that learns, and the size of what it hands to the others.
MAX_TEACHING_POSTS = 500_000
MAX_VOTES = 1 << 23

_MIN_POSTS = 2
_GROUP_WEIGHTS = np.array([1, 0.55, 0.35])
# A feature's spread over the labels is drawn towards an even one by this many posts.
_SMOOTHING = 10
_LEANING_BOOST = 10
_EPOCHS = 3
_FIRST_RATE = 0.4
_FIRST_SQUARES = 0.2


def teaching_sample(posts: Posts, labels: Ints, corpus_posts: int) -> pl.DataFrame:
    """The part of these posts that teaches. It is the same however the corpus is cut in blocks."""
    fingerprints = posts.tokens.fingerprints
    highest = np.uint64((2**64 - 1) * min(MAX_TEACHING_POSTS, corpus_posts) // corpus_posts)
    sample = pl.DataFrame({"fingerprint": fingerprints, "label": labels, "text": posts.texts})
    return sample.filter(fingerprints <= highest)


def learn_votes(
    sample: pl.DataFrame, labels: int, words: WordClasses, bloom: Bloom | None, folds: int | None
) -> FeatureVotes:
    sample = sample.sort(sample.columns)
    tokens, truth = from_cleaned(sample["text"]).tokens, sample["label"].to_numpy().copy()
    index = extract_features(tokens, words, bloom)
    keys, groups = _vocabulary(index, MAX_VOTES // labels)
    evidence = gather_evidence(index, tokens.punctuation, keys)
    del index

    def learn(held_out: int | None) -> Lesson:
        posts = np.arange(tokens.posts)
        if folds is not None:
            posts = posts[fold_of(tokens.fingerprints, folds) != held_out]
        return _learn(evidence, posts, truth, labels, groups)

    return FeatureVotes(keys, in_parallel(learn, range(folds or 1)))


def _vocabulary(index: Sequence[Shard], most: int) -> tuple[Keys, Bytes]:
    """The features in the most posts, and their groups."""
    spread = np.concatenate([shard.postings.lengths.astype(np.int32) for shard in index])
    at_least = np.bincount(spread)[::-1].cumsum()[::-1]
    fewest = max(_MIN_POSTS, int(np.count_nonzero(at_least > most)))
    keys, groups = [], []
    for shard in index:
        kept = shard.postings.lengths >= fewest
        keys.append(shard.keys[kept])
        groups.append(np.minimum.reduceat(shard.groups, shard.postings.starts[:-1])[kept])
    return np.concatenate(keys), np.concatenate(groups)


def _learn(evidence: Evidence, posts: Longs, truth: Ints, labels: int, groups: Bytes) -> Lesson:
    sizes = np.bincount(truth[posts], minlength=labels) + 0.5
    shares = sizes / sizes.sum()
    tallies = np.zeros((len(groups), labels), np.int32)
    _tally(evidence.features, posts, truth, tallies)
    lesson = Lesson(
        _feature_weights(tallies, len(posts), groups),
        np.zeros((len(groups) + PUNCTUATION_ROWS, labels), np.float32),
        shares,
    )
    # Half of the labels' imbalance is met by weighing the posts, and half by an offset.
    importance = shares**-0.5 / np.sqrt(shares).sum()
    squares = np.full(len(lesson.votes), _FIRST_SQUARES, np.float32)
    room = (*voter_room(evidence), np.empty(labels))
    _descend(evidence, posts, truth, importance, np.log(shares) / 2, lesson, squares, *room)
    return lesson


def _feature_weights(tallies: Ints, posts: int, groups: Bytes) -> Singles:
    """A feature weighs more the rarer it is, and the more it leans towards some labels."""
    labels, spread = tallies.shape[1], tallies.sum(axis=1)
    masses = tallies.sum(axis=0) + 0.5
    leanings = tallies * (masses.mean() / masses) + _SMOOTHING / labels
    leanings /= leanings.sum(axis=1, keepdims=True)
    leanings -= 1 / labels
    rarity = np.sqrt(np.log(1 + posts / np.maximum(spread, 1)))
    boost = 1 + _LEANING_BOOST * np.linalg.norm(leanings, axis=1)
    weights: Floats = _GROUP_WEIGHTS[groups] * rarity * boost * (spread >= _MIN_POSTS)
    return weights.astype(np.float32)


@kernel
def _tally(features: Lists, posts: Longs, truth: Ints, out: Ints) -> None:
    for post in posts:
        for at in range(features.starts[post], features.starts[post + 1]):
            out[features.items[at], truth[post]] += 1


@kernel
def _descend(
    evidence: Evidence,
    posts: Longs,
    truth: Ints,
    importance: Floats,
    offsets: Floats,
    lesson: Lesson,
    squares: Singles,
    rows: Ints,
    sizes: Floats,
    errors: Floats,
) -> None:
    votes, steps, labels = lesson.votes, _EPOCHS * len(posts), len(errors)
    for step in range(steps):
        post = posts[step % len(posts)]
        voters = list_voters(evidence, post, lesson.weights, rows, sizes)
        for label in range(labels):
            errors[label] = offsets[label]
        for at in range(voters):
            row, size = rows[at], sizes[at]
            for label in range(labels):
                errors[label] += size * votes[row, label]
        total = squared_error = 0.0
        for label in range(labels):
            errors[label] = np.exp(errors[label])
            total += errors[label]
        for label in range(labels):
            error = errors[label] / total - (label == truth[post])
            errors[label] = error * importance[truth[post]]
            squared_error += errors[label] * errors[label]
        rate = _FIRST_RATE * (1 - step / steps)
        for at in range(voters):
            row, size = rows[at], sizes[at]
            squares[row] += squared_error * size * size
            stride = rate * size / np.sqrt(np.float64(squares[row]))
            for label in range(labels):
                votes[row, label] -= stride * errors[label]
