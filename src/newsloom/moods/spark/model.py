"""Training and prediction on Spark, with the same folder as the local engine's."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

import polars as pl
from pyspark import RDD
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

from newsloom.moods.blend.feature_votes import FeatureVotes
from newsloom.moods.explanation import Explainer, Explanation, with_texts
from newsloom.moods.labels import LabelSet
from newsloom.moods.manifest import (
    EXAMPLES,
    MANIFEST,
    UNFINISHED,
    VOTES,
    Manifest,
    check_replaceable,
    decode_manifest,
    decode_votes,
    encode_files,
    reading_model,
)
from newsloom.moods.method import Method
from newsloom.moods.model import name_winners
from newsloom.moods.posts import clean_texts, label_names
from newsloom.moods.spark.blocks import (
    Block,
    block_size,
    exchange,
    persisted,
    to_blocks,
    with_numbers,
)
from newsloom.moods.spark.counts import corpus_words
from newsloom.moods.spark.files import Folder, PostTable, numbered
from newsloom.moods.spark.session import SPARK_FAULTS, cause_of
from newsloom.moods.spark.steps import Job, Search, learn, searches
from newsloom.moods.steps.vote import classify

_Explained = list[tuple[dict[str, str], Explanation, list[int]]]


class StoredModel(NamedTuple):
    manifest: Manifest
    votes: FeatureVotes | None
    examples: PostTable


def train(table: PostTable, method: Method, markers: LabelSet, path: str) -> tuple[str, ...]:
    """Writes a model's folder, and returns its labels."""
    spark, labels = table.frame.sparkSession, label_names(table.label_sizes())
    folder, unfinished = Folder(spark, path), f"{path}/{UNFINISHED}"
    check_replaceable(folder.names(), path)

    def clean(batch: pl.DataFrame) -> Iterator[tuple[str, str]]:
        return zip(clean_texts(batch["text"], markers), batch["label"], strict=True)

    rows = table.batches().flatMap(clean)
    cleaned = spark.createDataFrame(rows, "text string, label string", verifySchema=False)
    cleaned.write.parquet(f"{unfinished}/{EXAMPLES}", mode="overwrite")
    examples, checksum = _examples(spark, unfinished)
    blocks = to_blocks(examples, block_size(examples), None, is_reference=True, is_query=False)
    words = spark.sparkContext.broadcast(corpus_words(blocks, method))
    votes = learn(blocks, Job(method, labels, examples.rows, None, words))
    files = encode_files(method, markers, labels, (examples.rows, checksum), votes)
    for name, content in files.items():
        folder.write(f"{UNFINISHED}/{name}", content)
    for name in (EXAMPLES, *files):
        folder.move(f"{UNFINISHED}/{name}", name)
    folder.delete(UNFINISHED)
    return labels


def load_model(spark: SparkSession, path: str) -> StoredModel:
    with reading_model(path):
        try:
            folder = Folder(spark, path)
            manifest = decode_manifest(folder.read(MANIFEST), path)
            votes = decode_votes(folder.read(VOTES), manifest)
            examples, checksum = _examples(spark, path)
        except SPARK_FAULTS as error:
            raise OSError(cause_of(error)) from error
        manifest.check_examples(examples.rows, checksum)
    return StoredModel(manifest, votes, examples)


def predict(model: StoredModel, table: PostTable, shown: int = 0) -> RDD[dict[str, Any]]:
    """In order, each row's `id`, `text` and `label`, and with `shown` its explanation."""
    context, manifest = table.frame.sparkSession.sparkContext, model.manifest
    method, labels, size = manifest.method, manifest.labels, block_size(model.examples)
    reference_blocks = to_blocks(model.examples, size, None, is_reference=True, is_query=False)
    # `to_blocks` cleans `text`, and the result shows it as it was given.
    table = table._replace(frame=table.frame.withColumn("given", sql.col("text")))
    query_blocks = to_blocks(
        table, block_size(table), manifest.markers, is_reference=False, is_query=True
    )
    blocks = reference_blocks.union(query_blocks)
    words = context.broadcast(corpus_words(reference_blocks, method))
    votes = context.broadcast(model.votes)
    found = searches(blocks, Job(method, labels, manifest.examples, None, words), votes)

    def decide(search: Search) -> Iterator[dict[str, Any]]:
        block, queries, feature_scores, reference, _ = search
        (winners,) = classify(queries, reference, len(labels), feature_scores, [method.k])
        for post, label in zip(_given(block), name_winners(winners, labels), strict=True):
            yield {**post, "label": label}

    def explain(some: Iterable[Search]) -> Iterator[_Explained]:
        explainer, explained = Explainer(method, labels, words.value, votes.value), []
        for block, queries, feature_scores, reference, rows in some:
            reasons = explainer.explain(block.posts(), queries, feature_scores, reference, shown)
            for post, (explanation, origins) in zip(_given(block), reasons, strict=True):
                explained.append((post, explanation, rows[origins].tolist()))
        yield explained

    if not shown:
        return found.flatMap(decide)
    return _with_neighbour_texts(persisted(found.mapPartitions(explain)), blocks, size)


def _given(block: Block) -> Iterator[dict[str, str]]:
    return block.rows.select("id", text="given").iter_rows(named=True)


def _with_neighbour_texts(
    explained: RDD[_Explained], blocks: RDD[Block], size: int
) -> RDD[dict[str, Any]]:
    """The first of `blocks` hold the training posts, `size` in each."""

    def ask(asker: int, posts: _Explained) -> Iterator[tuple[int, tuple[int, list[int]]]]:
        wanted = pl.Series("row", [row for *_, rows in posts for row in rows], pl.Int64).unique()
        for (holder,), rows in wanted.to_frame().group_by(pl.col("row") // size):
            yield holder, (asker, rows["row"].to_list())

    def answer(
        block: Block, requests: list[tuple[int, list[int]]]
    ) -> Iterator[tuple[int, dict[int, str]]]:
        for asker, rows in requests:
            texts = block.rows["text"].gather([row % size for row in rows])
            yield asker, dict(zip(rows, texts, strict=True))

    def finish(posts: _Explained, answers: list[dict[int, str]]) -> Iterator[dict[str, Any]]:
        texts = {row: text for each in answers for row, text in each.items()}
        for post, explanation, rows in posts:
            yield {**post, **asdict(with_texts(explanation, [texts[row] for row in rows]))}

    parts = blocks.getNumPartitions()
    requests = exchange(with_numbers(explained).flatMap(lambda pair: ask(*pair)), parts)
    answers = exchange(blocks.zip(requests).flatMap(lambda pair: answer(*pair)), parts)
    return explained.zip(answers).flatMap(lambda pair: finish(*pair))


def _examples(spark: SparkSession, path: str) -> tuple[PostTable, int]:
    frame = spark.read.parquet(f"{path}/{EXAMPLES}").select("text", "label")
    ((checksum,),) = frame.agg(sql.sum(sql.crc32(sql.concat("label", "text")))).collect()
    return numbered(frame), checksum
