"""Cross-validation on Spark."""

from collections.abc import Sequence

import numpy as np
from pyspark import RDD

from newsloom.moods.evaluation.scores import Scores, confusion_of
from newsloom.moods.labels import LabelSet
from newsloom.moods.method import Method
from newsloom.moods.numeric.arrays import Ints, Longs
from newsloom.moods.posts import label_names
from newsloom.moods.spark.blocks import block_size, to_blocks
from newsloom.moods.spark.counts import corpus_words
from newsloom.moods.spark.files import PostTable
from newsloom.moods.spark.steps import Job, Search, learn, searches
from newsloom.moods.steps.vote import classify


def cross_validate(
    table: PostTable, markers: LabelSet | None, method: Method, folds: int, ks: Sequence[int] = ()
) -> list[Scores]:
    """The scores at each of `ks`, or at the method's own k."""
    names = label_names(table.label_sizes())

    def confusions(result: tuple[Ints, Ints]) -> Longs:
        truth, predictions = result
        return np.stack([confusion_of(truth, row, len(names)) for row in predictions])

    results = predict_held_out(table, names, markers, method, folds, ks or [method.k])
    return [Scores(names, confusion) for confusion in results.map(confusions).reduce(np.add)]


def predict_held_out(
    table: PostTable,
    names: tuple[str, ...],
    markers: LabelSet | None,
    method: Method,
    folds: int,
    ks: Sequence[int],
) -> RDD[tuple[Ints, Ints]]:
    """Each block's true labels, and for each k its labels as the other folds predict them."""
    context = table.frame.sparkSession.sparkContext
    blocks = to_blocks(table, block_size(table), markers, is_reference=True, is_query=True)
    job = Job(method, names, table.rows, folds, context.broadcast(corpus_words(blocks, method)))

    def decide(search: Search) -> tuple[Ints, Ints]:
        winners = classify(search.queries, search.reference, len(names), search.feature_scores, ks)
        return search.queries.attributes["label"].astype(np.int32), winners

    return searches(blocks, job, context.broadcast(learn(blocks, job))).map(decide)
