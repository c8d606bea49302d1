"""Parquet and JSON Lines on any path that Spark reads."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any, NamedTuple, TypeAlias

import polars as pl
from pyspark import RDD, StorageLevel
from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import StringType, StructField, StructType

from newsloom.moods.method import MoodError

# From a table's column names to the column of each field: `text`, and `label` or `id`.
ColumnChoice: TypeAlias = Callable[[Sequence[str]], Mapping[str, str]]

_SAMPLE_LINES = 1000
_ROWS_AT_ONCE = 20_000
_DAMAGED = "_damaged"
_FILLED = r"(?U)\S"
# `monotonically_increasing_id` counts a partition's rows in this many low bits.
_ROW_BITS = 33


class PostTable(NamedTuple):
    """`frame` has the chosen fields as strings, and `row`, which counts from 0 without gaps."""

    frame: DataFrame
    rows: int
    left_out: int = 0

    def label_sizes(self) -> dict[str, int]:
        # A column of ids taken for the labels must not flood the driver.
        return dict(map(tuple, self.frame.groupBy("label").count().head(100_000)))

    def batches(self) -> RDD[pl.DataFrame]:
        """By way of plain rows, since `mapInArrow` would need pandas on every executor."""
        schema = {name: pl.Int64 if name == "row" else pl.String for name in self.frame.columns}

        def gather(rows: Iterable[Row]) -> Iterator[pl.DataFrame]:
            remaining = iter(rows)
            while batch := list(islice(remaining, _ROWS_AT_ONCE)):
                yield pl.DataFrame(list(zip(*batch, strict=True)), schema, orient="col")

        return self.frame.rdd.mapPartitions(gather)


def read_posts(spark: SparkSession, path: str, choose: ColumnChoice) -> PostTable:
    """Damaged lines are left out, and with a `label` field so are rows without text or label."""
    whole = numbered(_read(spark, path, choose).persist(StorageLevel.DISK_ONLY))
    frame = whole.frame.where(sql.col(_DAMAGED).isNull()).drop(_DAMAGED)
    if "label" in frame.columns:
        frame = frame.where(sql.col("label").rlike(_FILLED) & sql.col("text").rlike(_FILLED))
    else:
        given = sql.nullif(sql.trim("id"), sql.lit("")) if "id" in frame.columns else sql.lit(None)
        frame = frame.withColumn("id", sql.coalesce(given, (sql.col("row") + 1).cast("string")))
    usable = numbered(frame)
    if not usable.rows:
        raise MoodError(f"No row of {path} can be used. Check its columns.")
    return usable._replace(left_out=whole.rows - usable.rows)


def numbered(frame: DataFrame) -> PostTable:
    """In the frame's own order, with no shuffle."""
    counted = frame.groupBy(sql.spark_partition_id()).count().collect()
    sizes: dict[int, int] = dict(map(tuple, counted))
    firsts = list(accumulate((sizes.get(n, 0) for n in range(max(sizes, default=0))), initial=0))
    within = sql.monotonically_increasing_id() % (1 << _ROW_BITS)
    row = sql.lit(firsts)[sql.spark_partition_id()] + within
    return PostTable(frame.withColumn("row", row), sum(sizes.values()))


def write_rows(rows: RDD[dict[str, Any]], columns: Sequence[str], path: str) -> None:
    def line(row: dict[str, Any]) -> str:
        return json.dumps({name: row[name] for name in columns}, ensure_ascii=False)

    rows.map(line).saveAsTextFile(path)


class Folder:
    """Small files on Hadoop's file systems, for which PySpark has no call of its own."""

    def __init__(self, spark: SparkSession, path: str) -> None:
        context: Any = spark.sparkContext
        self._path = context._jvm.org.apache.hadoop.fs.Path
        self._root = self._path(path)
        self._system = self._root.getFileSystem(context._jsc.hadoopConfiguration())

    def names(self) -> list[str]:
        if not self._system.exists(self._root):
            return []
        return [entry.getPath().getName() for entry in self._system.listStatus(self._root)]

    def read(self, name: str) -> bytes:
        stream = self._system.open(self._path(self._root, name))
        try:
            return bytes(stream.readAllBytes())
        finally:
            stream.close()

    def write(self, name: str, content: bytes) -> None:
        stream = self._system.create(self._path(self._root, name), True)
        try:
            stream.write(content)
        finally:
            stream.close()

    def move(self, name: str, to: str) -> None:
        self.delete(to)
        if not self._system.rename(self._path(self._root, name), self._path(self._root, to)):
            raise MoodError(f"{name} cannot be renamed in {self._root.toString()}. Train again.")

    def delete(self, name: str) -> None:
        self._system.delete(self._path(self._root, name), True)


def _read(spark: SparkSession, path: str, choose: ColumnChoice) -> DataFrame:
    lines = spark.read.text(path)
    sample = [row.value for row in lines.head(_SAMPLE_LINES)]
    if sample and sample[0].startswith("PAR1"):
        frame = spark.read.parquet(path)
        columns, frame = choose(frame.columns), frame.withColumn(_DAMAGED, sql.lit(None))
    else:
        columns = choose(_json_keys(sample, path))
        names = dict.fromkeys([*columns.values(), _DAMAGED])
        schema = StructType([StructField(name, StringType()) for name in names])
        frame = spark.read.json(path, schema, columnNameOfCorruptRecord=_DAMAGED)
    return frame.select(
        [
            frame[f"`{name.replace('`', '``')}`"].cast("string").alias(field)
            for field, name in {**columns, _DAMAGED: _DAMAGED}.items()
        ]
    )


def _json_keys(lines: Sequence[str], path: str) -> list[str]:
    keys: dict[str, object] = {}
    for line in lines:
        with suppress(ValueError, RecursionError):
            if isinstance(row := json.loads(line), dict):
                keys |= row
    if not keys:
        raise MoodError(
            f"{path} has no rows of JSON Lines or Parquet, which are what Spark reads. "
            "Convert it, or leave out --engine spark."
        )
    return list(keys)
