"""The blend's second voice: how much each feature speaks for each label, and what a post's say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.moods.arrays import Flags, Floats, Ints, Keys, Longs, find, kernel
from newsloom.moods.index import Shard
from newsloom.moods.lists import Lists, Postings, join_postings
from newsloom.moods.threads import in_parallel
from newsloom.moods.tokens import PUNCTUATION_FEATURES

Singles = NDArray[np.float32]

# A punctuation count votes as one of these levels: 0, 1, 2-3, 4-7 and so on.
_LEVELS = 8
PUNCTUATION_ROWS = len(PUNCTUATION_FEATURES) * _LEVELS
_PUNCTUATION_WEIGHT = 0.15
# A label's share of the posts counts to this power: less than in full, as macro F1 rewards.
_PRIOR_POWER = 0.25


class Lesson(NamedTuple):
    """What one set of training posts taught.

    `weights` has each feature's weight in a post, or 0 if the feature was too rare. `votes` has a
    row for each feature and then the `PUNCTUATION_ROWS`. `shares` are the labels' shares of posts.
    """

    weights: Singles
    votes: Singles
    shares: Floats


class FeatureVotes(NamedTuple):
    """One lesson, or one for each fold from the posts of the other folds."""

    keys: Keys
    lessons: Sequence[Lesson]


class Opinions(NamedTuple):
    """Each post's score for each label, whether any feature voted, and the `shares` behind it."""

    scores: Floats
    heard: Flags
    shares: Floats

    def of(self, posts: slice) -> "Opinions":
        return Opinions._make(column[posts] for column in self)


class Evidence(NamedTuple):
    """Each post's rows of `Lesson.votes`."""

    features: Lists
    punctuation: Ints


def gather_evidence(index: Sequence[Shard], punctuation: Ints, keys: Keys) -> Evidence:
    def known_part(shard: Shard) -> Postings:
        rows = np.flatnonzero(find(shard.keys, keys)[1])
        return Postings(shard.keys[rows], shard.postings.rows(rows))

    known = join_postings(in_parallel(known_part, index))
    levels = np.minimum(np.frexp(punctuation)[1], _LEVELS - 1)
    rows = len(keys) + _LEVELS * np.arange(len(PUNCTUATION_FEATURES)) + levels
    return Evidence(known.by_post(len(rows), keys), rows.astype(np.int32))


def hear_features(
    index: Sequence[Shard], punctuation: Ints, folds: Ints, votes: FeatureVotes
) -> Opinions:
    """A post is scored by the lesson of its fold."""
    evidence = gather_evidence(index, punctuation, votes.keys)
    shares = np.array([lesson.shares for lesson in votes.lessons])[folds % len(votes.lessons)]
    scores, heard = _PRIOR_POWER * np.log(shares), np.zeros(len(folds), np.bool_)
    for fold, lesson in enumerate(votes.lessons):
        posts = np.flatnonzero(folds % len(votes.lessons) == fold)
        _score(evidence, posts, lesson, *voter_room(evidence), scores, heard)
    return Opinions(scores, heard, shares)


def voter_room(evidence: Evidence) -> tuple[Ints, Floats]:
    room = evidence.features.lengths.max(initial=0) + len(PUNCTUATION_FEATURES)
    return np.empty(room, np.int32), np.empty(room)


@kernel
def list_voters(evidence: Evidence, post: int, weights: Singles, rows: Ints, sizes: Floats) -> int:
    """Fills in the rows that vote on a post and their weights, and returns how many there are."""
    (starts, features, _), punctuation = evidence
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
    evidence: Evidence,
    posts: Longs,
    lesson: Lesson,
    rows: Ints,
    sizes: Floats,
    scores: Floats,
    heard: Flags,
) -> None:
    for post in posts:
        voters = list_voters(evidence, post, lesson.weights, rows, sizes)
        heard[post] = voters > evidence.punctuation.shape[1]
        for at in range(voters):
            for label in range(scores.shape[1]):
                scores[post, label] += sizes[at] * lesson.votes[rows[at], label]
