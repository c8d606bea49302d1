"""Finding a target in a text, and the words that are about it."""

import re

import regex

from newsloom.sentiment.passages import Passage, Span
from newsloom.text.sentences import sentence_spans

LONGEST_TARGET = 200

# What follows one of these often has another tone than what went before.
_CLAUSE_BREAK = regex.compile(
    r";|\s[–—-]\s|—|\b(?:but|while|whereas|although|though|unlike)\b", regex.I
)
_WORD = regex.compile(r"\w+|\p{Extended_Pictographic}")
# Scripts without spaces show no ends of words.
_TWO_LETTERS = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}\d]{2}")
_FEWEST_OTHER_WORDS = 2


def find_target(text: str, target: str, near: int = 0) -> Span | None:
    """The mention that starts nearest to `near`: as written if there is one, and a whole word."""
    if not target.strip() or len(target) > LONGEST_TARGET:
        return None
    pattern = r"\s+".join(map(word_pattern, target.split()))
    for flags in (0, re.IGNORECASE):
        mentions = (mention.span() for mention in re.finditer(pattern, text, flags))
        if spans := [span for span in mentions if not any(_cuts_word(text, at) for at in span)]:
            return min(spans, key=lambda span: abs(span[0] - near))
    return None


def word_pattern(word: str) -> str:
    """Phones curl the apostrophe that a keyboard leaves straight."""
    return re.sub("['’]", "['’]", re.escape(word))


def clause_about(passage: Passage) -> str:
    """The target's clause, or its sentence if the clause says nothing, or else the whole text."""
    text, target = passage.text, passage.target
    if target is None:
        return text
    sentence = _around(target, [start for start, _ in sentence_spans(text)], (0, len(text)))
    breaks = [
        found.start() for found in _CLAUSE_BREAK.finditer(text, pos=sentence[0], endpos=sentence[1])
    ]
    for start, end in (_around(target, breaks, sentence), sentence):
        others = _WORD.findall(f"{text[start : target[0]]} {text[target[1] : end]}")
        if len(others) >= _FEWEST_OTHER_WORDS:
            return text[start:end].strip()
    return text


def _cuts_word(text: str, at: int) -> bool:
    return at > 0 and _TWO_LETTERS.match(text, at - 1) is not None


def _around(target: Span, cuts: list[int], whole: Span) -> Span:
    return (
        max((cut for cut in cuts if cut <= target[0]), default=whole[0]),
        min((cut for cut in cuts if cut >= target[1]), default=whole[1]),
    )
