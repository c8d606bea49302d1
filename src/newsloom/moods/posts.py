"""Posts made ready for feature extraction, and their labels and folds as numbers."""

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl

from newsloom.moods.features.cleaning import cleaned
from newsloom.moods.features.tokens import Tokens, join_tokens, tokenize
from newsloom.moods.labels import LabelSet, checked
from newsloom.moods.method import MAX_FOLDS, MAX_LABELS, MoodError
from newsloom.moods.numeric.arrays import Ints, Keys
from newsloom.moods.numeric.threads import in_parallel, spans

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


def prepare_labelled(
    texts: Iterable[str], labels: Iterable[str], markers: LabelSet
) -> tuple[Posts, pl.Series]:
    posts, column = prepare(texts, checked(markers)), pl.concat(batches(labels))
    if len(column) != len(posts.texts) or column.has_nulls():
        raise MoodError(
            f"There are {len(posts.texts):,} texts and {column.count():,} labels. "
            "Give each text one label."
        )
    return posts, column


def clean_texts(texts: pl.Series, markers: LabelSet) -> pl.Series:
    return texts.to_frame("text").select(cleaned(pl.col("text"), markers)).to_series()


def from_cleaned(texts: pl.Series) -> Posts:
    parts = (texts[span] for span in spans(len(texts), _POSTS_AT_ONCE))
    return Posts(texts, join_tokens(in_parallel(tokenize, parts)))


def batches(texts: Iterable[str]) -> Iterator[pl.Series]:
    """At least one."""
    if isinstance(texts, str) or len(getattr(texts, "shape", ())) > 1:
        raise MoodError("This is one text or a whole table. Give a list or a column of strings.")
    remaining = iter(texts)
    yield _as_column(list(islice(remaining, _POSTS_AT_ONCE)))
    while batch := list(islice(remaining, _POSTS_AT_ONCE)):
        yield _as_column(batch)


def _as_column(texts: list[str]) -> pl.Series:
    try:
        return pl.Series("text", texts, pl.String)
    except (TypeError, UnicodeEncodeError):
        return pl.Series("text", map(_as_text, texts), pl.String)


def _as_text(cell: object) -> str | None:
    """pandas has NaN for an empty cell, and JSON can hold half of a surrogate pair."""
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return None
    if not isinstance(cell, str):
        raise MoodError(f"Texts and labels must be strings, and one is {cell!r:.40}. Convert it.")
    return cell.encode(errors="replace").decode()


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
