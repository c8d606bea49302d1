"""What a sentiment model reads: a text, and perhaps a target in it."""

from dataclasses import dataclass
from typing import TypeAlias

from newsloom.records import Polarity

Span: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Passage:
    """Without a `target` the question is the tone of the whole text."""

    text: str
    target: Span | None = None


@dataclass(frozen=True, slots=True)
class Example:
    """A passage with its right answer. `weight` is how much it counts beside its class's others."""

    passage: Passage
    label: Polarity
    weight: float = 1.0
