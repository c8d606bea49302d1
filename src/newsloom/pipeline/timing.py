"""The time that this process spends in each stage, for Prometheus."""

from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Counter, Histogram

_LABELS = ("kind", "stage")
_SECONDS = Histogram("newsloom_batch_seconds", "Time that a stage took over a batch.", _LABELS)
_RECORDS = Counter("newsloom_worked", "Items or stories that a stage has finished.", _LABELS)


@contextmanager
def timed(kind: str, stage: str, records: int) -> Iterator[None]:
    with _SECONDS.labels(kind, stage).time():
        yield
    _RECORDS.labels(kind, stage).inc(records)
