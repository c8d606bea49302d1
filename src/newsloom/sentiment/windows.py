"""The runs of tokens in which a transformer reads a passage of any length."""

from collections.abc import Sequence
from math import ceil
from typing import TypeAlias

import numpy as np
from tokenizers import CompiledTokenizer

from newsloom.sentiment.marking import CLOSING_MARK, OPENING_MARK, marked
from newsloom.sentiment.passages import Passage

Window: TypeAlias = list[int]

ENCODER_WINDOW = 128
MOST_WINDOWS = 8


class Windows:
    """For any model: the text as it is, in windows of `size` tokens with the special ones."""

    def __init__(self, tokenizer: CompiledTokenizer, size: int) -> None:
        self._tokenizer = tokenizer
        [bare], framed = self._ids(["a"]), tokenizer.encode("a", padding=None, truncation=None).ids
        start = framed.index(bare[0])
        self._before, self._after = framed[:start], framed[start + len(bare) :]
        self._room = size - len(self._before) - len(self._after)

    def __call__(self, passages: Sequence[Passage]) -> list[list[Window]]:
        texts = self._ids([self._spelled(passage) for passage in passages])
        return [
            [self._before + ids[at : at + self._room] + self._after for at in self._starts(ids)]
            for ids in texts
        ]

    def _spelled(self, passage: Passage) -> str:
        return passage.text

    def _starts(self, ids: list[int]) -> list[int]:
        """Evenly spread from the text's start to its end. They leave gaps only past the most."""
        count = min(max(1, ceil(len(ids) / self._room)), MOST_WINDOWS)
        starts: list[int] = np.linspace(0, max(0, len(ids) - self._room), count, dtype=int).tolist()
        return starts

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        # The tokenizer refuses half a surrogate pair, which a cut emoji leaves behind.
        whole = [text.encode(errors="replace").decode() for text in texts]
        encodings = self._tokenizer.encode_batch(
            whole, add_special_tokens=False, padding=None, truncation=None
        )
        return [encoding.ids for encoding in encodings]


class MarkedWindows(Windows):
    """For Newsloom's own encoders. A passage with a target has one window, which holds it."""

    def __init__(self, tokenizer: CompiledTokenizer) -> None:
        super().__init__(tokenizer, ENCODER_WINDOW)
        opening, closing = self._ids([OPENING_MARK, CLOSING_MARK])
        self.marks = opening[-1], closing[-1]

    def _spelled(self, passage: Passage) -> str:
        return marked(passage)

    def _starts(self, ids: list[int]) -> list[int]:
        if not all(mark in ids for mark in self.marks):
            return super()._starts(ids)
        opening, closing = map(ids.index, self.marks)
        return [0 if closing < self._room else min(opening, closing - self._room // 2)]
