"""How much each feature votes for each label, and the sum of those votes for a post."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.moods.features.tokens import PUNCTUATION_FEATURES
from newsloom.moods.numeric.arrays import Flags, Floats, Ints, Keys, Longs, Singles, find
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.lists import Lists, Postings, join_postings
from newsloom.moods.numeric.threads import in_parallel
from newsloom.moods.steps.index import Shard
from newsloom.moods.steps.vote import FeatureScores

# A punctuation count votes as one of these levels: 0, 1, 2-3, 4-7 and so on.
_LEVELS = 8
PUNCTUATION_ROWS = len(PUNCTUATION_FEATURES) * _LEVELS
_PUNCTUATION_WEIGHT = 0.15
# A label's share of the posts counts to this power: less than in full, as macro F1 rewards.
_PRIOR_POWER = 0.25


class Regression(NamedTuple):
    """What was learned from one set of training posts.

    `weights` has each feature's weight in a post, or 0 if the feature was too rare. `votes` has a
    row for each feature and then the `PUNCTUATION_ROWS`. `shares` are the labels' shares of posts.
    """

    weights: Singles
    votes: Singles
    shares: Floats


class FeatureVotes(NamedTuple):
    """One regression, or one for each fold from the posts of the other folds."""

    keys: Keys
    regressions: Sequence[Regression]


class Voters(NamedTuple):
    """Each post's rows of `Regression.votes`."""

    features: Lists
    punctuation: Ints


def find_voters(index: Sequence[Shard], punctuation: Ints, keys: Keys) -> Voters:
    def known_part(shard: Shard) -> Postings:
        rows = np.flatnonzero(find(shard.keys, keys)[1])
        return Postings(shard.keys[rows], shard.postings.rows(rows))

    known = join_postings(in_parallel(known_part, index))
    levels = np.minimum(np.frexp(punctuation)[1], _LEVELS - 1)
    rows = len(keys) + _LEVELS * np.arange(len(PUNCTUATION_FEATURES)) + levels
    return Voters(known.by_post(len(rows), keys), rows.astype(np.int32))


def score_features(
    index: Sequence[Shard], punctuation: Ints, folds: Ints, votes: FeatureVotes
) -> FeatureScores:
    """A post is scored by the regression of its fold."""
    voters = find_voters(index, punctuation, votes.keys)
    scorers = folds % len(votes.regressions)
    shares = np.array([regression.shares for regression in votes.regressions])[scorers]
    scores, matched = _PRIOR_POWER * np.log(shares), np.zeros(len(folds), np.bool_)
    for fold, regression in enumerate(votes.regressions):
        posts = np.flatnonzero(scorers == fold)
        _score(voters, posts, regression, *voter_scratch(voters), scores, matched)
    return FeatureScores(scores, matched, shares)


def voter_scratch(voters: Voters) -> tuple[Ints, Floats]:
    """The `rows` and `sizes` for `weigh_voters`."""
    room = voters.features.lengths.max(initial=0) + len(PUNCTUATION_FEATURES)
    return np.empty(room, np.int32), np.empty(room)


@kernel
def weigh_voters(voters: Voters, post: int, weights: Singles, rows: Ints, sizes: Floats) -> int:
    """Fills in the rows that vote on a post and their weights, and returns how many there are."""
    (starts, features, _), punctuation = voters
    count, squares = 0, 0.0
    for at in range(starts[post], starts[post + 1]):
        rows[count], sizes[count] = features[at], weights[features[at]]
        squares += sizes[count] * sizes[count]
        count += sizes[count] > 0
    for at in range(count):
        sizes[at] /= np.sqrt(squares)
    for column in range(punctuation.shape[1]):
        rows[count], sizes[count] = punctuation[post, column], _PUNCTUATION_WEIGHT
        count += 1
    return count


@kernel
def _score(
    voters: Voters,
    posts: Longs,
    regression: Regression,
    rows: Ints,
    sizes: Floats,
    scores: Floats,
    matched: Flags,
) -> None:
    for post in posts:
        count = weigh_voters(voters, post, regression.weights, rows, sizes)
        matched[post] = count > voters.punctuation.shape[1]
        for at in range(count):
            for label in range(scores.shape[1]):
                scores[post, label] += sizes[at] * regression.votes[rows[at], label]
