"""What a tagger returns. Every offset counts characters of the tagged text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from newsloom.records import Mention


class Token(NamedTuple):
    """A word or mark with its Universal Dependencies part of speech: NOUN, PROPN, ADJ, ADP, ...

    Space is never a token. A clitic (`'s`, `n't`) is one of its own, and in English so is the
    hyphen of a compound.
    """

    start: int
    end: int
    pos: str


@dataclass(frozen=True, slots=True)
class TaggedText:
    """A text with the tokens of each sentence, none empty, and its entities in order.

    An entity covers whole tokens of one sentence and overlaps no other.
    """

    text: str
    sentences: list[list[Token]]
    entities: list[Mention]


class Tagger(Protocol):
    def tag(self, texts: Sequence[str]) -> list[TaggedText]:
        """One result a text, whatever else is in the batch. A line break ends a sentence."""
