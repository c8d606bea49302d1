"""The numbers that say how a subject (an item, or a story under review) compares with stories."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from newsloom.stories.learned.profile import HOLDERS, VIEWS, Floats, Profile
from newsloom.stories.minhash import Hashes

# For each view: the cosine of the two sums; the mean cosine between their articles; how much of
# each side the other's articles hold; and how much each side's own articles agree.
_MEASURES = ("", "_mean", "_in_story", "_in_subject", "_subject_focus", "_story_focus")
_MEANING = ("meaning", "meaning_mean", "meaning_subject_focus", "meaning_story_focus", "encoded")
_SIZES = ("subject_size", "story_size", "subject_length", "story_length")
# How alike the best other candidate is, and the rest of them: in a crowded subject, much is alike.
_CONTEXT = ("words_rival", "words_crowd", "meaning_rival", "meaning_crowd")
# What tells look-alikes apart. Two reports on one person share a name and little else, and two
# earthquakes each have a place that the other lacks. A conflict is as large as its smaller side,
# since a report that only says less contradicts nothing.
_CONTRASTS = ("minor_words", "names_conflict", "key_term_conflict")
_LIKENESSES = tuple(view + kind for view in VIEWS for kind in _MEASURES)
FEATURES = (*_LIKENESSES, *_MEANING, *_SIZES, *_CONTEXT, *_CONTRASTS)

_MEASURE_COUNT = len(_MEASURES)
_MEANING_AT = FEATURES.index("meaning")
_SIZES_AT = FEATURES.index("subject_size")
_CONTEXT_AT = FEATURES.index("words_rival")
_CONTRASTS_AT = FEATURES.index("minor_words")
_WORDS, _NAMES = VIEWS.index("words"), VIEWS.index("names")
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
    shared = _shared_rows(terms, story_terms)
    products, own_held, story_held = _overlap(shared, weights, story_weights)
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
        if view == _WORDS:
            minor = _minor_products(shared, weights, story_weights)
            row[_CONTRASTS_AT] = minor / (own_length * story_length)
    own_names, own_key = _lacking(shared, weights, size, story_weights, story_size)
    story_names, story_key = _lacking(shared[:, ::-1], story_weights, story_size, weights, size)
    row[_CONTRASTS_AT + 1] = min(own_names, story_names)
    row[_CONTRASTS_AT + 2] = min(own_key, story_key)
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


@njit(cache=True)
def _shared_rows(terms: Hashes, other_terms: Hashes) -> NDArray[np.int32]:
    """For each term that both have, its row on either side."""
    rows = np.empty((len(terms), 2), np.int32)
    i = j = found = 0
    while i < len(terms) and j < len(other_terms):
        rows[found, 0], rows[found, 1] = i, j
        found += terms[i] == other_terms[j]
        i, j = i + (terms[i] <= other_terms[j]), j + (other_terms[j] <= terms[i])
    return rows[:found]


@njit(cache=True, fastmath=True)
def _overlap(shared: NDArray[np.int32], weights: Floats, other_weights: Floats) -> Floats:
    """By view: the dot product, and each side's squared weights times the other's holders."""
    sums = np.zeros((3, HOLDERS), np.float32)
    for i, j in shared:
        for view in range(HOLDERS):
            sums[0, view] += weights[i, view] * other_weights[j, view]
            sums[1, view] += weights[i, view] ** 2 * other_weights[j, HOLDERS]
            sums[2, view] += other_weights[j, view] ** 2 * weights[i, HOLDERS]
    return sums


@njit(cache=True, fastmath=True)
def _minor_products(shared: NDArray[np.int32], weights: Floats, other_weights: Floats) -> float:
    """The dot product of the words, without its two largest parts."""
    total = largest = second = 0.0
    for i, j in shared:
        product = weights[i, _WORDS] * other_weights[j, _WORDS]
        total += product
        largest, second = max(largest, product), max(second, min(largest, product))
    return total - largest - second


@njit(cache=True, fastmath=True)
def _lacking(
    shared: NDArray[np.int32], weights: Floats, size: int, other_weights: Floats, other_size: int
) -> tuple[float, float]:
    """Two shares of the words' length that the other side lacks.

    One is that of the names which it never uses. The other is that of the one term which it lacks
    most: the term's weight, times how much more often this side's articles have it.
    """
    held = np.zeros(len(weights), np.float32)
    for i, j in shared:
        held[i] = other_weights[j, HOLDERS] / other_size
    squares = names = key_term = 0.0
    for i in range(len(weights)):
        weight = weights[i, _WORDS]
        squares += weight**2
        names += weight**2 * ((weights[i, _NAMES] > 0) & (held[i] == 0))
        key_term = max(key_term, weight * (weights[i, HOLDERS] / size - held[i]))
    length = np.sqrt(squares) + 1e-9
    return np.sqrt(names) / length, key_term / length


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
