"""Readings of the stopwatch."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Timing(NamedTuple):
    job: str
    seconds: float
    megabytes: int | None = None


def seconds_of(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began
