"""Sentences of bounded length, so that a text with no full stop cannot exhaust a model's memory."""

import regex

from newsloom.text.sentences import sentence_spans

MAX_CHARACTERS = 2_000

_PASSAGE = regex.compile(
    rf"\S(?:.{{0,{MAX_CHARACTERS - 2}}}\S)?(?!\S)|\S{{{MAX_CHARACTERS}}}", regex.DOTALL
)


def passage_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. An overlong one is cut, at a space if it has any."""
    return [
        passage.span()
        for start, end in sentence_spans(text)
        for passage in _PASSAGE.finditer(text, start, end)
    ]
