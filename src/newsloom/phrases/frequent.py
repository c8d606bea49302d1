"""Counting in bounded space, by the Space-Saving algorithm (Metwally et al. 2005)."""

from collections.abc import MutableMapping
from typing import TypeVar

import msgspec


class Counted(msgspec.Struct, array_like=True, gc=False):
    """`unseen` is the most weight that it can have had before it was last forgotten."""

    weight: int = 0
    unseen: int = 0


Entry = TypeVar("Entry", bound=Counted)


def trim(counts: MutableMapping[str, Entry], keep: int) -> int:
    """Forget all but `keep` entries once there are half as many again.

    Returns the most weight that one of those forgotten can have had, or 0. New entries start with
    the highest such figure as `unseen`, so what a story turns to late can displace what it began
    with.
    """
    if len(counts) <= keep * 3 // 2:
        return 0
    ceilings = {key: entry.weight + entry.unseen for key, entry in counts.items()}
    forgotten = sorted(ceilings, key=ceilings.__getitem__, reverse=True)[keep:]
    for key in forgotten:
        del counts[key]
    return ceilings[forgotten[0]]
