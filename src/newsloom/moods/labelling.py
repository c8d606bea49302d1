"""Distant supervision: a post's own hashtag, emoticon or emoji becomes its label."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from newsloom.moods.features.cleaning import readable, sole_label, tidy, unmarked
from newsloom.moods.features.tokens import tokenize
from newsloom.moods.labels import DEFAULT_LABELS, LabelSet, checked
from newsloom.moods.numeric.threads import in_parallel
from newsloom.moods.posts import batches, clean_texts

MIN_PROPER_WORDS = 5


def label_posts(
    texts: Iterable[str], labels: LabelSet = DEFAULT_LABELS, *, balance: bool = False
) -> pl.DataFrame:
    """The `row` (from 0), `text` and `label` of each usable post, in the order given.

    Of posts with the same words, the first is kept. `balance` cuts every label down to the rarest.
    """
    checked(labels)

    def numbered() -> Iterable[pl.DataFrame]:
        first = 0
        for batch in batches(texts):
            yield batch.to_frame().with_row_index("row", first)
            first += len(batch)

    found = pl.concat(in_parallel(lambda batch: label_batch(batch, labels), numbered()))
    found = found.unique("fingerprint", keep="first", maintain_order=True)
    if balance:
        rarest = pl.len().over("label").min()
        found = found.filter(pl.col("fingerprint").rank("ordinal").over("label") <= rarest)
    return found.drop("fingerprint")


def own_labels(texts: Iterable[str], labels: LabelSet = DEFAULT_LABELS) -> list[str | None]:
    """The label that each raw text is marked with, however short; None if it has none or two."""
    text = pl.col("text")
    posts = pl.concat(batches(texts)).to_frame().with_columns(readable(text))
    return posts.select(sole_label(text, labels)).to_series().to_list()


def label_batch(posts: pl.DataFrame, labels: LabelSet) -> pl.DataFrame:
    """The posts with one label and enough words, unmarked, with `label` and `fingerprint` added."""
    text = pl.col("text")
    marked = (
        posts.with_columns(readable(text))
        .with_columns(label=sole_label(text, labels))
        .drop_nulls("label")
        .with_columns(tidy(unmarked(text, labels)))
    )
    tokens = tokenize(clean_texts(marked["text"], labels))
    # Spark has no unsigned numbers.
    marked = marked.with_columns(fingerprint=tokens.fingerprints.view(np.int64))
    return marked.filter(tokens.proper_words >= MIN_PROPER_WORDS)
