"""The choices that a mood model is made with."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from newsloom.errors import NewsloomError

MethodName: TypeAlias = Literal["blend", "paper"]

# The label of a post that matches no training post.
NEUTRAL = "neutral"
MAX_NEIGHBOURS = 1000
MAX_HASHES = 64
MAX_LABELS = 250
MAX_FOLDS = 100


def neutral_among(labels: Iterable[str]) -> str:
    """As the user's own labels spell it, if they have it."""
    return next((label for label in labels if label.casefold() == NEUTRAL), NEUTRAL)


class MoodError(NewsloomError):
    """The posts, the labels or an option cannot be used."""


@dataclass(frozen=True, slots=True)
class Bloom:
    """A feature is replaced by the set of its `hashes` positions in a filter of `bits`."""

    bits: int = 999
    hashes: int = 3

    def __post_init__(self) -> None:
        if not (1 <= self.bits < 2**63 and 1 <= self.hashes <= MAX_HASHES):
            raise MoodError(
                f"A Bloom filter cannot have {self.bits} bits and {self.hashes} hashes. "
                f"Choose from 1 to 2^63 - 1 bits and from 1 to {MAX_HASHES} hashes."
            )


@dataclass(frozen=True, slots=True)
class Method:
    """`frequent_above` and `content_below` bound the word classes, in words per million."""

    name: MethodName = "blend"
    k: int = 50
    threshold: float = 0.005
    frequent_above: float = 10
    content_below: float = 1000
    bloom: Bloom | None = None

    def __post_init__(self) -> None:
        if self.name not in get_args(MethodName):
            raise MoodError(f"There is no method {self.name!r}. Choose blend or paper.")
        if not 1 <= self.k <= MAX_NEIGHBOURS:
            raise MoodError(f"k is {self.k}. Choose from 1 to {MAX_NEIGHBOURS:,} neighbours.")
        if not 0 <= self.threshold <= 1:
            raise MoodError(f"The weight threshold is {self.threshold}. Choose one from 0 to 1.")
        for bound in (self.frequent_above, self.content_below):
            if not 1 <= bound < math.inf:
                raise MoodError(f"A word class's bound is {bound} per million. Choose 1 or more.")


DEFAULT_METHOD = Method()
