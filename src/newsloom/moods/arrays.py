"""The array types of MR-SAT, and `kernel`, which compiles a function over them."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

Keys: TypeAlias = NDArray[np.uint64]
Longs: TypeAlias = NDArray[np.int64]
Ints: TypeAlias = NDArray[np.int32]
Bytes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Callers allocate a kernel's arrays, since each allocation in Numba is slow to compile."""
    return cast(_Function, njit(cache=True, nogil=True, error_model="numpy")(function))


def offsets(lengths: NDArray[Any]) -> Longs:
    """Where each run starts if they are laid end to end, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def find(keys: Keys, among: Keys) -> tuple[Longs, Flags]:
    """The place of each key in the sorted `among`, and whether it is there."""
    if not len(among):
        return np.zeros(len(keys), np.int64), np.zeros(len(keys), np.bool_)
    places = np.searchsorted(among, keys).clip(max=len(among) - 1)
    return places, among[places] == keys
