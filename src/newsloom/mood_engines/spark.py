"""The engine on Spark."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl
from pyspark import RDD
from pyspark.sql import SparkSession

from newsloom.mood_engines.output import LABEL_COLUMNS, Output, prediction_columns
from newsloom.mood_engines.reader import Reader, respellings
from newsloom.moods import LabelSet, Method, MoodError
from newsloom.moods.evaluation.scores import Scores
from newsloom.moods.posts import Posts
from newsloom.moods.spark.blocks import persisted
from newsloom.moods.spark.cross_validation import cross_validate
from newsloom.moods.spark.files import PostTable, read_posts, write_rows
from newsloom.moods.spark.labelling import label_posts
from newsloom.moods.spark.model import load_model, predict, train
from newsloom.tables.columns import ANY, column_name, match_columns


@dataclass(frozen=True, slots=True)
class SparkEngine:
    spark: SparkSession
    reader: Reader

    def label(
        self, file: str, labels: LabelSet, balance: bool, output: Output
    ) -> tuple[int, Mapping[str, int]]:
        table = self._read(file, ["text"], "id")
        rows = persisted(label_posts(table, labels, balance=balance))
        _write(rows, LABEL_COLUMNS, output)
        return table.rows, rows.map(lambda row: row["label"]).countByValue()

    def train(self, file: str, method: Method, markers: LabelSet, out: str) -> tuple[int, int]:
        table = self._read_labelled(file)
        return table.rows, len(train(table, method, markers, out))

    def predict(self, file: str, model: str, with_text: bool, shown: int, output: Output) -> None:
        loaded = load_model(self.spark, model)
        rows = persisted(predict(loaded, self._read(file, ["text"], "id"), shown))
        _write(rows, prediction_columns(with_text, shown), output)

    def evaluate(self, file: str, method: Method, markers: LabelSet, folds: int) -> Scores:
        return cross_validate(self._read_labelled(file), markers, method, folds)[0]

    def validate(
        self, posts: Posts, labels: pl.Series, method: Method, folds: int, ks: Sequence[int]
    ) -> list[Scores]:
        rows = list(zip(range(len(labels)), posts.texts, labels, strict=True))
        frame = self.spark.createDataFrame(rows, "row long, text string, label string")
        table = PostTable(frame, len(rows))
        return cross_validate(table, None, method, folds, ks)

    def _read_labelled(self, file: str) -> PostTable:
        table = self._read(file, ["text", "label"])
        changes: dict[Any, Any] = respellings(table.label_sizes())
        return table._replace(frame=table.frame.replace(changes, subset=["label"]))

    def _read(self, file: str, needed: Sequence[str], *optional: str) -> PostTable:
        options = self.reader.options
        if options.encoding or options.sheet:
            raise MoodError("Spark reads only UTF-8. Leave out --encoding and --sheet.")

        def choose(headings: Sequence[str]) -> Mapping[str, str]:
            names = {column_name(heading): heading for heading in headings}
            found = match_columns([*needed, *optional], names, ANY, options.columns)
            chosen = [field for field, name in options.columns.items() if name]
            for field in [*needed, *chosen]:
                if field not in found:
                    raise MoodError(
                        f"{file} has no {field} column (found: {', '.join(headings[:20])}). "
                        f"Pass --column {field}=NAME."
                    )
            return {field: names[name] for field, name in found.items()}

        table = read_posts(self.spark, file, choose)
        self.reader.tell_left_out(table.left_out)
        return table


def _write(rows: RDD[dict[str, Any]], columns: Sequence[str], output: Output) -> None:
    if output.folder:
        write_rows(rows, columns, output.folder)
    else:
        # The iterator alone would compute one partition at a time.
        rows.count()
        output.write(rows.toLocalIterator(), columns)
