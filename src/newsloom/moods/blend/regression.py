"""Learning the features' votes: a logistic regression, by AdaGrad in a fixed order of posts.

The constants were chosen together on five corpora, which docs/benchmarks.md names.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from newsloom.moods.blend.feature_votes import (
    PUNCTUATION_ROWS,
    FeatureVotes,
    Regression,
    Voters,
    find_voters,
    voter_scratch,
    weigh_voters,
)
from newsloom.moods.features.word_classes import WordClasses
from newsloom.moods.method import Bloom
from newsloom.moods.numeric.arrays import Bytes, Floats, Ints, Keys, Longs, Singles
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.lists import Lists
from newsloom.moods.numeric.threads import in_parallel
from newsloom.moods.posts import Posts, fold_of, from_cleaned
from newsloom.moods.steps.index import Shard, extract_features

# Both bound the memory of the one task that learns, and the size of what it hands to the others.
MAX_SAMPLE_POSTS = 500_000
MAX_VOTES = 1 << 23

_MIN_POSTS = 2
_GROUP_WEIGHTS = np.array([1, 0.55, 0.35])
# A feature's spread over the labels is drawn towards an even one by this many posts.
_SMOOTHING = 10
_LEANING_BOOST = 10
_EPOCHS = 3
_FIRST_RATE = 0.4
_FIRST_SQUARES = 0.2


def regression_sample(posts: Posts, labels: Ints, corpus_posts: int) -> pl.DataFrame:
    """The posts to learn from. They are the same however the corpus is cut in blocks."""
    fingerprints = posts.tokens.fingerprints
    highest = np.uint64((2**64 - 1) * min(MAX_SAMPLE_POSTS, corpus_posts) // corpus_posts)
    sample = pl.DataFrame({"fingerprint": fingerprints, "label": labels, "text": posts.texts})
    return sample.filter(fingerprints <= highest)


def learn_votes(
    sample: pl.DataFrame, labels: int, words: WordClasses, bloom: Bloom | None, folds: int | None
) -> FeatureVotes:
    sample = sample.sort(sample.columns)
    tokens, truth = from_cleaned(sample["text"]).tokens, sample["label"].to_numpy().copy()
    index = extract_features(tokens, words, bloom)
    keys, groups = _vocabulary(index, MAX_VOTES // labels)
    voters = find_voters(index, tokens.punctuation, keys)
    del index

    def learn(held_out: int | None) -> Regression:
        posts = np.arange(tokens.posts)
        if folds is not None:
            posts = posts[fold_of(tokens.fingerprints, folds) != held_out]
        return _learn(voters, posts, truth, labels, groups)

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


def _learn(voters: Voters, posts: Longs, truth: Ints, labels: int, groups: Bytes) -> Regression:
    sizes = np.bincount(truth[posts], minlength=labels) + 0.5
    shares = sizes / sizes.sum()
    tallies = np.zeros((len(groups), labels), np.int32)
    _tally(voters.features, posts, truth, tallies)
    regression = Regression(
        _feature_weights(tallies, len(posts), groups),
        np.zeros((len(groups) + PUNCTUATION_ROWS, labels), np.float32),
        shares,
    )
    # Half of the labels' imbalance is met by weighing the posts, and half by an offset.
    importance = shares**-0.5 / np.sqrt(shares).sum()
    squares = np.full(len(regression.votes), _FIRST_SQUARES, np.float32)
    scratch = (*voter_scratch(voters), np.empty(labels))
    _descend(voters, posts, truth, importance, np.log(shares) / 2, regression, squares, *scratch)
    return regression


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
    voters: Voters,
    posts: Longs,
    truth: Ints,
    importance: Floats,
    offsets: Floats,
    regression: Regression,
    squares: Singles,
    rows: Ints,
    sizes: Floats,
    errors: Floats,
) -> None:
    votes, steps, labels = regression.votes, _EPOCHS * len(posts), len(errors)
    for step in range(steps):
        post = posts[step % len(posts)]
        count = weigh_voters(voters, post, regression.weights, rows, sizes)
        for label in range(labels):
            errors[label] = offsets[label]
        for at in range(count):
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
        for at in range(count):
            row, size = rows[at], sizes[at]
            squares[row] += squared_error * size * size
            stride = rate * size / np.sqrt(np.float64(squares[row]))
            for label in range(labels):
                votes[row, label] -= stride * errors[label]
