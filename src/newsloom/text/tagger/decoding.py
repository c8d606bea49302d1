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
        alone = SINGLE if score[SINGLE] > score[OUTSIDE] else OUTSIDE
        stays_closed, closes = closed + score[alone], opened + score[LAST]
        stays_open, opens = opened + score[INSIDE], closed + score[FIRST]
        closed, closing[token] = (closes, LAST) if closes > stays_closed else (stays_closed, alone)
        opened, opening[token] = (opens, FIRST) if opens > stays_open else (stays_open, INSIDE)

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
