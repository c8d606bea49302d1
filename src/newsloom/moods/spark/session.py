"""Starting Spark, and putting its failures into one line."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from py4j.protocol import Py4JError  # type: ignore[import-untyped]
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from newsloom.moods.method import MoodError

SPARK_FAULTS = (PySparkException, Py4JError)

_EVERYWHERE = {
    "spark.app.name": "Newsloom moods",
    "spark.log.level": "OFF",
    "spark.ui.showConsoleProgress": "false",
    # Spark already runs a task on each core.
    "spark.executorEnv.NUMBA_NUM_THREADS": "1",
    "spark.executorEnv.POLARS_MAX_THREADS": "1",
}
_ON_THIS_MACHINE = {
    "spark.driver.memory": "3g",
    "spark.ui.enabled": "false",
}


@contextmanager
def spark_session(master: str, settings: Mapping[str, str]) -> Iterator[SparkSession]:
    """A session that is already running is used as it is, and left running."""
    defaults = {**_EVERYWHERE, "spark.master": master}
    if master.startswith("local"):
        defaults |= _ON_THIS_MACHINE
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    running = SparkSession.getActiveSession()
    try:
        spark = running or SparkSession.builder.config(map={**defaults, **settings}).getOrCreate()
    except SPARK_FAULTS as error:
        raise MoodError(
            f"Spark did not start on {master} ({cause_of(error)}). "
            "It needs Java 17 or later, and a master that answers."
        ) from error
    try:
        yield spark
    except SPARK_FAULTS as error:
        raise MoodError(
            f"Spark failed: {cause_of(error)}. For its log, pass --spark-conf spark.log.level=WARN."
        ) from error
    finally:
        if running is None:
            spark.stop()


def cause_of(error: Exception) -> str:
    """Java's reason, or the last line of an executor's traceback."""
    lines = str(getattr(error, "java_exception", error)).partition("\n\tat ")[0].strip().split("\n")
    return (lines[-1] if "Traceback" in lines[0] else lines[0]).rstrip(".")
