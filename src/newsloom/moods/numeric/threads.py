"""Work spread over the cores. The kernels release the GIL, so threads are enough."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from numba import config

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")


def cores() -> int:
    """Those that the process may use, or NUMBA_NUM_THREADS."""
    return int(config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


def in_parallel(work: Callable[[_Part], _Result], parts: Iterable[_Part]) -> list[_Result]:
    """Work on the first parts starts while the later ones are still being made."""
    pool = ThreadPoolExecutor(cores())
    try:
        return list(pool.map(work, parts))
    finally:
        pool.shutdown(cancel_futures=True)


def spans(count: int, size: int) -> list[slice]:
    """At least one, so that the results can always be concatenated."""
    return [slice(start, min(start + size, count)) for start in range(0, max(count, 1), size)]


def one_per_core(count: int) -> list[slice]:
    return spans(count, count // cores() + 1)
