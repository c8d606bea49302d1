"""The numbers that say how a subject (an item, or a story under review) compares with stories."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from newsloom.stories.learned.profile import HOLDERS, VIEWS, Floats, Profile
from newsloom.stories.minhash import Hashes

# For each view: the cosine of the two sums; the mean cosine between their articles; how much of
# each side the other's articles hold; and how much each side's own articles agree.
_MEASURES = ("", "_mean", "_in_story", "_in_subject", "_subject_focus", "_story_focus")
_MEANING = ("meaning", "meaning_mean", "meaning_subject_focus", "meaning_story_focus", "encoded")
_SIZES = ("subject_size", "story_size", "subject_length", "story_length")
# How alike the best other candidate is, and the rest of them: in a crowded subject, much is alike.
_CONTEXT = ("words_rival", "words_crowd", "meaning_rival", "meaning_crowd")
FEATURES = (*(view + kind for view in VIEWS for kind in _MEASURES), *_MEANING, *_SIZES, *_CONTEXT)

_MEASURE_COUNT = len(_MEASURES)
_MEANING_AT = FEATURES.index("meaning")
_SIZES_AT = FEATURES.index("subject_size")
_CONTEXT_AT = FEATURES.index("words_rival")
# Beyond the sizes seen in training, a story counts as no larger.
_LARGEST_SIZE = 100
_CROWD = 6


def evidence(subject: Profile, stories: Sequence[Profile]) -> Floats:
    """A row of `FEATURES` for each story."""
    rows = np.zeros((len(stories), len(FEATURES)), np.float32)
    own = (subject.terms, subject.weights, subject.vector, subject.articles, subject.log_lengths)
    for row, story in zip(rows, stories, strict=True):
        _compare(
            row, *own, story.terms, story.weights, story.vector, story.articles, story.log_lengths
        )
    _add_context(rows)
    return rows


@njit(cache=True, fastmath=True)
def _compare(
    row: Floats,
    terms: Hashes,
    weights: Floats,
    vector: Floats,
    size: int,
    log_lengths: float,
    story_terms: Hashes,
    story_weights: Floats,
    story_vector: Floats,
    story_size: int,
    story_log_lengths: float,
) -> None:
    products, own_held, story_held = _overlap(terms, weights, story_terms, story_weights)
    for view in range(HOLDERS):
        own_length = np.sqrt(_dot(weights[:, view], weights[:, view])) + 1e-9
        story_length = np.sqrt(_dot(story_weights[:, view], story_weights[:, view])) + 1e-9
        at = view * _MEASURE_COUNT
        row[at] = products[view] / (own_length * story_length)
        row[at + 1] = products[view] / (size * story_size)
        row[at + 2] = own_held[view] / (own_length**2 * story_size)
        row[at + 3] = story_held[view] / (story_length**2 * size)
        row[at + 4] = own_length / size
        row[at + 5] = story_length / story_size
    if len(vector) and len(story_vector):
        own_length = np.sqrt(_dot(vector, vector))
        story_length = np.sqrt(_dot(story_vector, story_vector))
        product = _dot(vector, story_vector)
        row[_MEANING_AT] = product / (own_length * story_length)
        row[_MEANING_AT + 1] = product / (size * story_size)
        row[_MEANING_AT + 2] = own_length / size
        row[_MEANING_AT + 3] = story_length / story_size
        row[_MEANING_AT + 4] = 1
    row[_SIZES_AT] = np.log(min(size, _LARGEST_SIZE))
    row[_SIZES_AT + 1] = np.log(min(story_size, _LARGEST_SIZE))
    row[_SIZES_AT + 2] = log_lengths / size
    row[_SIZES_AT + 3] = story_log_lengths / story_size


@njit(cache=True, fastmath=True)
def _overlap(terms: Hashes, weights: Floats, other_terms: Hashes, other_weights: Floats) -> Floats:
    """By view: the dot product, and each side's squared weights times the other's holders."""
    sums = np.zeros((3, HOLDERS), np.float32)
    i = j = 0
    while i < len(terms) and j < len(other_terms):
        if terms[i] == other_terms[j]:
            for view in range(HOLDERS):
                sums[0, view] += weights[i, view] * other_weights[j, view]
                sums[1, view] += weights[i, view] ** 2 * other_weights[j, HOLDERS]
                sums[2, view] += other_weights[j, view] ** 2 * weights[i, HOLDERS]
        i, j = i + (terms[i] <= other_terms[j]), j + (other_terms[j] <= terms[i])
    return sums


@njit(cache=True, fastmath=True)
def _dot(first: Floats, second: Floats) -> float:
    total = 0.0
    for n in range(len(first)):
        total += first[n] * second[n]
    return total


@njit(cache=True)
def _add_context(rows: Floats) -> None:
    for column, at in ((0, _CONTEXT_AT), (_MEANING_AT, _CONTEXT_AT + 2)):
        # The highest likenesses, in falling order; candidates that are missing count as none.
        top = np.zeros(_CROWD + 2, np.float32)
        for row in rows:
            likeness = row[column]
            for place in range(len(top)):
                top[place], likeness = max(top[place], likeness), min(top[place], likeness)
        for row in rows:
            row[at] = top[1] if row[column] >= top[0] else top[0]
            row[at + 1] = top[2:].mean()
