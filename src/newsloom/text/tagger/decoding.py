"""From the network's scores for each token to spans that are well formed."""

import numba
import numpy as np
from numpy.typing import NDArray

POS_TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
ENTITY_TYPES = ("PER", "ORG", "LOC", "MISC", "DATE")
BOUNDARIES = OUTSIDE, SINGLE, LAST, FIRST, INSIDE = range(5)


@numba.njit(cache=True, nogil=True)
def best_spans(scores: NDArray[np.float32]) -> NDArray[np.int64]:
    """The start and stop of each entity on the best path through a sentence's boundary scores.

    Viterbi's algorithm needs two states here: after each token an entity is open, or none is.
    """
    length = len(scores)
    closing = np.empty(length, np.int64)
    opening = np.empty(length, np.int64)
    closed, opened = 0.0, -np.inf
    for token, score in enumerate(scores):
        to_closed, closing[token] = max(
            (closed + score[OUTSIDE], OUTSIDE),
            (closed + score[SINGLE], SINGLE),
            (opened + score[LAST], LAST),
        )
        opened, opening[token] = max(
            (closed + score[FIRST], FIRST), (opened + score[INSIDE], INSIDE)
        )
        closed = to_closed

    spans = np.empty((length, 2), np.int64)
    first, is_open = length, False
    for token in range(length - 1, -1, -1):
        boundary = opening[token] if is_open else closing[token]
        if boundary in (SINGLE, LAST):
            first -= 1
            spans[first, 1] = token + 1
        if boundary in (SINGLE, FIRST):
            spans[first, 0] = token
        is_open = boundary in (LAST, INSIDE)
    return spans[first:]
