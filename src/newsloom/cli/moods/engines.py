"""What a `moods` command asks of an engine, and the choice of one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from newsloom.cli.moods import options
from newsloom.errors import NewsloomError
from newsloom.extras import needing
from newsloom.moods import LabelSet, Method

if TYPE_CHECKING:
    import polars as pl

    from newsloom.moods.posts import Posts
    from newsloom.moods.scores import Scores
    from newsloom.tables import ReadOptions


class Engine(Protocol):
    """`label` and `predict` write their rows to standard output, or else to `out`."""

    def label(self, file: str, labels: LabelSet, balance: bool, out: str | None) -> dict[str, int]:
        """Returns the number of posts with each label."""

    def train(self, file: str, method: Method, markers: LabelSet, out: str) -> tuple[int, int]:
        """Returns the numbers of posts and of labels."""

    def predict(self, file: str, model: str, shown: int, out: str | None) -> None: ...

    def evaluate(self, file: str, method: Method, markers: LabelSet, folds: int) -> "Scores": ...

    def validate(
        self, posts: "Posts", labels: "pl.Series", method: Method, folds: int, ks: Sequence[int]
    ) -> list["Scores"]:
        """Cross-validates posts that are in memory, as the experiments' are."""


@contextmanager
def open_engine(
    name: options.Engine,
    master: options.Master,
    spark_conf: options.SparkConf,
    reading: "ReadOptions",
    out: options.Out = None,
) -> Iterator[Engine]:
    if name == "local":
        for flag, value in (("--master", master), ("--spark-conf", spark_conf), ("--out", out)):
            if value:
                raise NewsloomError(f"{flag} is for Spark. Leave it out, or add --engine spark.")
        from newsloom.cli.moods.local_engine import LocalEngine

        yield LocalEngine(reading)
        return
    with needing("spark"):
        from newsloom.cli.moods.spark_engine import SparkEngine
        from newsloom.moods.spark.session import spark_session

    settings = dict(pair.partition("=")[::2] for pair in spark_conf or ())
    with spark_session(master or "local[*]", settings) as spark:
        yield SparkEngine(spark, reading)


def prediction_fields(shown: int) -> list[str]:
    return ["id", "label", "features", "neighbours"] if shown else ["id", "label"]
