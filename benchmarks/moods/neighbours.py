"""The neighbour step beside sparse_dot_topn, on the same matrix: the paper's, with patterns."""

import time
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csc_matrix
from sparse_dot_topn import sp_matmul_topn

from newsloom.moods import DEFAULT_LABELS, Method
from newsloom.moods.evaluation.cross_validation import vectors_of_folds
from newsloom.moods.numeric.lists import Postings
from newsloom.moods.numeric.threads import cores
from newsloom.moods.posts import label_names, label_numbers, prepare
from newsloom.moods.steps.reference import Attributes, Queries, arrange
from newsloom.moods.steps.vote import classify

FOLDS, K = 10, 50


def paper_vectors(rows: pl.DataFrame) -> tuple[Postings, Attributes]:
    names = label_names(rows["label"].unique().to_list())
    posts, truth = prepare(rows["text"], DEFAULT_LABELS), label_numbers(rows["label"], names)
    return vectors_of_folds(posts, truth, len(names), Method("paper"), FOLDS)[:2]


def our_seconds(postings: Postings, attributes: Attributes) -> tuple[float, float]:
    """The search with its vote; and that with transposing and sorting the lists."""
    started = time.perf_counter()
    queries = Queries(postings.by_post(len(attributes), postings.keys), attributes)
    reference = arrange(postings, attributes)
    searching = time.perf_counter()
    classify(queries, reference, attributes["label"].max() + 1, None, [K])
    return time.perf_counter() - searching, time.perf_counter() - started


def their_seconds(postings: Postings, attributes: Attributes) -> tuple[float, float]:
    """The products alone; and those with transposing the matrix and cutting it into folds."""
    starts, posts, weights = postings.lists
    shape, began = (len(attributes), len(postings.keys)), time.perf_counter()
    matrix = csc_matrix((weights, posts, starts.astype(np.int32)), shape, np.float32).tocsr()
    seconds, folds = 0.0, attributes["fold"]
    for fold in range(FOLDS):
        tested, taught = matrix[folds == fold], matrix[folds != fold].T.tocsr()
        started = time.perf_counter()
        sp_matmul_topn(tested, taught, K, n_threads=cores())
        seconds += time.perf_counter() - started
    return seconds, time.perf_counter() - began


def compare(tweets: Path) -> None:
    rows = pl.read_ndjson(tweets / "emoji.jsonl.gz").drop_nulls("label")
    our_seconds(*paper_vectors(rows.head(1000)))
    postings, attributes = paper_vectors(rows)
    lengths = postings.lists.lengths
    print(
        f"{len(rows):,} posts, {lengths.sum():,} weights; a post's own lists hold "
        f"{(lengths**2).sum() / len(rows):.0f} entries"
    )
    times = their_seconds(postings, attributes), our_seconds(postings, attributes)
    for name, theirs, ours in zip(("the search", "with its preparation"), *times, strict=True):
        print(f"{name}: {ours:.1f} s, sparse_dot_topn {theirs:.1f} s, {theirs / ours:.2f} times")
