"""Makes each pass over the examples new: other names, emoji, headline case and lower case."""

import random
from collections import defaultdict
from collections.abc import Callable

from newsloom.text.tagger.decoding import ENTITY_TYPES
from training.tagger.examples import Chunk, Example

_SWAP_CHANCE = 0.25
_EMOJI_CHANCE = 0.03
_EMOJI = [*map(chr, range(0x1F400, 0x1F650)), "❤️", "✈️", "🇫🇷", "👍🏽", "👩‍🚒"]
_MINOR_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "but", "by", "for", "in", "of", "on", "or", "the", "to", "with")
)


def _start_case(word: str) -> str:
    return word if word in ("n't", "n’t") else word[0].upper() + word[1:]


def _title_case(word: str) -> str:
    return word if word in _MINOR_WORDS else _start_case(word)


# Each way to case a word, with its share of the training sentences.
CASINGS: dict[str, tuple[Callable[[str], str], float]] = {
    "as written": (str, 0.72),
    "Title Case": (_title_case, 0.09),
    "Start Case": (_start_case, 0.05),
    "ALL CAPS": (str.upper, 0.05),
    "lower case": (str.lower, 0.09),
}


class Augmenter:
    def __init__(self, examples: list[Example], seed: int) -> None:
        self._random = random.Random(seed)
        distinct = {tuple(c.words): c for example in examples for c in example if _sure_type(c)}
        self._names = defaultdict(list)
        for chunk in distinct.values():
            self._names[_sure_type(chunk)].append(chunk)

    def __call__(self, example: Example) -> Example:
        (casing,) = self._random.choices(*zip(*CASINGS.values(), strict=True))
        chunks = [self._maybe_swap(chunk) for chunk in example]
        if self._random.random() < _EMOJI_CHANCE:
            emoji = Chunk([self._random.choice(_EMOJI)], ["SYM"], None, 1.0)
            chunks.insert(self._random.randint(0, len(chunks)), emoji)
        return recase(chunks, casing)

    def _maybe_swap(self, chunk: Chunk) -> Chunk:
        if self._random.random() < _SWAP_CHANCE and (kind := _sure_type(chunk)):
            return self._random.choice(self._names[kind])
        return chunk


def recase(example: Example, casing: Callable[[str], str]) -> Example:
    return [Chunk([casing(word) for word in words], *labels) for words, *labels in example]


def _sure_type(chunk: Chunk) -> str | None:
    """The type of a person, organisation or place on which both teachers agree."""
    if chunk.types is None or chunk.weight < 1 or chunk.types.max() < 0.85:
        return None
    kind = ENTITY_TYPES[chunk.types.argmax()]
    return kind if kind in ("PER", "ORG", "LOC") else None
