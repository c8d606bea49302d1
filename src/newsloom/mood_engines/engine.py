"""What both engines do, and the choice of one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol

import polars as pl

from newsloom.extras import needing
from newsloom.mood_engines.local import LocalEngine
from newsloom.mood_engines.output import Output
from newsloom.mood_engines.reader import Reader
from newsloom.moods import LabelSet, Method, Scores
from newsloom.moods.posts import Posts


class Engine(Protocol):
    """Paths are strings, since a `Path` would spoil an address such as hdfs://host/posts."""

    @property
    def reader(self) -> Reader: ...

    def label(
        self, file: str, labels: LabelSet, balance: bool, output: Output
    ) -> tuple[int, Mapping[str, int]]:
        """Returns the number of posts read, and of those kept with each label."""

    def train(self, file: str, method: Method, markers: LabelSet, out: str) -> tuple[int, int]:
        """Returns the numbers of posts and of labels."""

    def predict(self, file: str, model: str, with_text: bool, shown: int, output: Output) -> None:
        """Each row is explained by up to `shown` neighbours."""

    def evaluate(self, file: str, method: Method, markers: LabelSet, folds: int) -> Scores: ...

    def validate(
        self, posts: Posts, labels: pl.Series, method: Method, folds: int, ks: Sequence[int]
    ) -> list[Scores]:
        """Cross-validates posts that are in memory, as the experiments' are."""


@contextmanager
def open_engine(
    reader: Reader, master: str | None, settings: Mapping[str, str]
) -> Iterator[Engine]:
    """Spark with those `settings` if there is a `master`, and otherwise the local engine."""
    if master is None:
        yield LocalEngine(reader)
        return
    with needing("spark"):
        from newsloom.mood_engines.spark import SparkEngine
        from newsloom.moods.spark.session import spark_session

    with spark_session(master, settings) as spark:
        yield SparkEngine(spark, reader)
