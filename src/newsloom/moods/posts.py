"""Posts made ready for feature extraction, and their labels and folds as numbers."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl

from newsloom.moods.arrays import Ints, Keys
from newsloom.moods.cleaning import as_column, cleaned
from newsloom.moods.labels import LabelSet
from newsloom.moods.method import MAX_FOLDS, MAX_LABELS, MoodError
from newsloom.moods.threads import in_parallel, spans
from newsloom.moods.tokens import Tokens, join_tokens, tokenize

_POSTS_AT_ONCE = 20_000


class Posts(NamedTuple):
    """Cleaned texts and their tokens."""

    texts: pl.Series
    tokens: Tokens


def prepare(texts: Iterable[str], markers: LabelSet) -> Posts:
    """Other cores clean and tokenize while this one draws the texts, as from a file."""

    def prepare_batch(batch: pl.Series) -> Posts:
        clean = clean_texts(batch, markers)
        return Posts(clean, tokenize(clean))

    clean, tokens = zip(*in_parallel(prepare_batch, batches(texts)), strict=True)
    return Posts(pl.concat(clean), join_tokens(tokens))


def clean_texts(texts: pl.Series, markers: LabelSet) -> pl.Series:
    return texts.to_frame("text").select(cleaned(pl.col("text"), markers)).to_series()


def from_cleaned(texts: pl.Series) -> Posts:
    parts = (texts[span] for span in spans(len(texts), _POSTS_AT_ONCE))
    return Posts(texts, join_tokens(in_parallel(tokenize, parts)))


def batches(texts: Iterable[str]) -> Iterator[pl.Series]:
    """At least one."""
    remaining = iter(texts)
    yield as_column(list(islice(remaining, _POSTS_AT_ONCE)))
    while batch := list(islice(remaining, _POSTS_AT_ONCE)):
        yield as_column(batch)


def label_names(distinct: Collection[str]) -> tuple[str, ...]:
    if not 2 <= len(distinct) <= MAX_LABELS:
        raise MoodError(
            f"Learning moods takes from 2 to {MAX_LABELS} different labels, and the posts have "
            f"{len(distinct):,}. Check the label column, or make one with `newsloom moods label`."
        )
    return tuple(sorted(distinct))


def label_numbers(labels: pl.Series, names: tuple[str, ...]) -> Ints:
    return labels.cast(pl.Enum(names)).to_physical().to_numpy().astype(np.int32)


def fold_of(fingerprints: Keys, folds: int) -> Ints:
    """Posts with the same words share a fold, so that none is tested on its own duplicate."""
    if not 2 <= folds <= MAX_FOLDS:
        raise MoodError(f"There cannot be {folds} folds. Choose from 2 to {MAX_FOLDS}.")
    return (fingerprints % np.uint64(folds)).astype(np.int32)
