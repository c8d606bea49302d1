"""From the network's scores for each token to spans that are well formed."""

import numpy as np
from numpy.typing import NDArray

POS_TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
ENTITY_TYPES = ("PER", "ORG", "LOC", "MISC", "DATE")
BOUNDARIES = OUTSIDE, SINGLE, LAST, FIRST, INSIDE = range(5)


def best_spans(scores: NDArray[np.float32]) -> list[tuple[int, int]]:
    """The start and stop of each entity on the best path through a sentence's boundary scores.

    Viterbi's algorithm needs two states here: after each token an entity is open, or none is. Each
    state keeps the score of its best path, and the entities that have ended on it.
    """
    closed, opened, start = 0.0, -np.inf, 0
    spans: list[tuple[int, int]] = []
    spans_before_open = spans
    for token, (outside, single, last, first, inside) in enumerate(scores.tolist()):
        stays_closed, closes = closed + (single if single > outside else outside), opened + last
        stays_open, opens = opened + inside, closed + first
        spans_before = spans
        if closes > stays_closed:
            closed, spans = closes, [*spans_before_open, (start, token + 1)]
        elif single > outside:
            closed, spans = stays_closed, [*spans, (token, token + 1)]
        else:
            closed = stays_closed
        if opens > stays_open:
            opened, start, spans_before_open = opens, token, spans_before
        else:
            opened = stays_open
    return spans
