"""Posts in blocks, one to a partition, and the shuffle by which blocks exchange arrays."""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np
import polars as pl
from pyspark import RDD, StorageLevel

from newsloom.moods.labels import LabelSet
from newsloom.moods.numeric.arrays import Keys
from newsloom.moods.posts import Posts, clean_texts, from_cleaned
from newsloom.moods.spark.files import PostTable

_Message = TypeVar("_Message")

# A task's Python process takes about 1 GB for a block of this size.
MAX_BLOCK_POSTS = 100_000


class Block(NamedTuple):
    """Consecutive rows with their texts cleaned.

    A reference block has training posts, and a query block has posts to classify. In
    cross-validation every block is both.
    """

    rows: pl.DataFrame
    is_reference: bool
    is_query: bool

    def posts(self) -> Posts:
        return from_cleaned(self.rows["text"])


def block_size(table: PostTable) -> int:
    cores = table.frame.sparkSession.sparkContext.defaultParallelism
    blocks = cores * math.ceil(table.rows / MAX_BLOCK_POSTS / cores)
    return math.ceil(table.rows / blocks)


def to_blocks(
    table: PostTable, size: int, markers: LabelSet | None, *, is_reference: bool, is_query: bool
) -> RDD[Block]:
    """Without `markers`, the texts are taken as cleaned already."""

    def cut(batch: pl.DataFrame) -> Iterator[tuple[int, pl.DataFrame]]:
        return ((block, rows) for (block,), rows in batch.group_by(pl.col("row") // size))

    def assemble(parts: list[pl.DataFrame]) -> Block:
        rows = pl.concat(parts).sort("row")
        if markers is not None:
            rows = rows.with_columns(clean_texts(rows["text"], markers))
        return Block(rows, is_reference, is_query)

    parts = table.batches().flatMap(cut)
    return persisted(exchange(parts, math.ceil(table.rows / size)).map(assemble))


def exchange(messages: RDD[tuple[int, _Message]], receivers: int) -> RDD[list[_Message]]:
    """Partition `n` gets one element: the list of the messages to `n`, in no fixed order."""
    delivered = messages.partitionBy(receivers, int)
    return delivered.mapPartitions(lambda pairs: [[message for _, message in pairs]])


def with_numbers(blocks: RDD[_Message]) -> RDD[tuple[int, _Message]]:
    return blocks.mapPartitionsWithIndex(lambda number, items: ((number, each) for each in items))


def persisted(results: RDD[_Message]) -> RDD[_Message]:
    """On the executors' disks. What a lost executor held is computed again."""
    return results.persist(StorageLevel.DISK_ONLY)


def key_ranges(keys: Keys, parts: int) -> Iterator[tuple[int, slice]]:
    """The sorted `keys` cut into the same ranges of values on every block, skipping empty ones."""
    firsts = np.arange(parts, dtype=np.uint64) * np.uint64((2**64 - 1) // parts)
    cuts = [*np.searchsorted(keys, firsts).tolist(), len(keys)]
    for part in range(parts):
        if cuts[part] < cuts[part + 1]:
            yield part, slice(cuts[part], cuts[part + 1])
