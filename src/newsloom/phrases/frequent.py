"""Counting in bounded space, by the Space-Saving algorithm (Metwally et al. 2005)."""

from collections.abc import Iterable, MutableMapping
from typing import ClassVar, TypeVar

import msgspec


class Counted(msgspec.Struct, array_like=True, gc=False):
    """`unseen` is the most weight that it can have had before it was last forgotten."""

    weight: int = 0
    unseen: int = 0


Entry = TypeVar("Entry", bound=Counted)


class TermCounts(msgspec.Struct, array_like=True):
    """The weights of about the `KEPT` heaviest terms."""

    KEPT: ClassVar[int] = 600

    terms: dict[str, Counted] = {}
    unseen: int = 0

    def add(self, terms: Iterable[str], weight: int = 1) -> None:
        for term in terms:
            if (count := self.terms.get(term)) is None:
                self.terms[term] = Counted(weight, self.unseen)
            else:
                count.weight += weight
        self.unseen = max(self.unseen, trim(self.terms, self.KEPT))

    def weight(self, term: str) -> int:
        return count.weight if (count := self.terms.get(term)) else 0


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
