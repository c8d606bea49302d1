"""The terms by which the SVM sees a text: words, stems, their negations, and runs of words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsloom.sentiment.tokens import NO_KEY, Tokens

_NEGATION_REACH = 3
# Any odd constants would do: they keep the keys of runs and of negations apart from the others.
_RUN_FACTOR = np.uint64(0x9E3779B97F4A7C15)
_NEGATION_FACTOR = np.uint64(0xC2B2AE3D27D4EB4F)


@dataclass(frozen=True, slots=True)
class Terms:
    """Every occurrence of a term in some texts: its 64-bit key, and the row of its text."""

    texts: int
    rows: NDArray[np.int32]
    keys: NDArray[np.uint64]


def terms_of(tokens: Tokens) -> Terms:
    forms, opens_text = tokens["form"], tokens["opens_text"]
    rows = np.cumsum(opens_text, dtype=np.int32) - 1
    factors = np.where(_negated(tokens), _NEGATION_FACTOR, np.uint64(1))
    # A text's last word pairs with the next opening, which is the same token for every text.
    pairs = _joined(forms, np.roll(forms, -1))
    triples = np.where(np.roll(opens_text, -1), NO_KEY, _joined(pairs, np.roll(forms, -2)))
    keys = np.concatenate([forms * factors, tokens["stem"] * factors, pairs, triples])
    present = keys != NO_KEY
    return Terms(int(opens_text.sum()), np.tile(rows, 4)[present], keys[present])


def _joined(first: NDArray[np.uint64], second: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return np.where((first == NO_KEY) | (second == NO_KEY), NO_KEY, first * _RUN_FACTOR + second)


def _negated(tokens: Tokens) -> NDArray[np.bool_]:
    """The words that closely follow a negation in its clause, as `good` does in "not very good"."""
    positions = np.arange(len(tokens))
    after_negation = np.roll(tokens["negates"], 1)
    scope_start = np.maximum.accumulate(np.where(after_negation, positions, 0))
    clause_end = np.maximum.accumulate(np.where(tokens["ends_clause"], positions, 0))
    in_scope = (scope_start > clause_end) & (positions - scope_start < _NEGATION_REACH)
    negated: NDArray[np.bool_] = in_scope & tokens["alphabetic"]
    return negated
