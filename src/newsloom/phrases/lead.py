"""The opening sentences of an article's own prose, without captions, bylines and datelines."""

import re
from collections.abc import Iterator

import regex

from newsloom.text.sentences import sentence_spans

LEAD_WORDS = 250

Span = tuple[int, int]

_MOST_LEAD_CHARACTERS = 2_000
_SEARCHED_CHARACTERS = 6_000
_LONGEST_LABEL = 90
# A longer line is judged a sentence at a time, since it may be the whole text.
_LONGEST_CAPTION = 450
_LINE = re.compile(r"\S.*")
_WRAP = re.compile(r"[a-z,] ?\r?\n[a-z]")
_LONE_BREAK = re.compile(r"(?<!\n)\r?\n(?!\s)")
_FURNITURE = (
    *("getty images", "ap photo", "reuters/", "/afp", "photo:", "photograph:", "photo by"),
    *("photo credit", "file photo", "image:", "(credit:", "image caption", "media caption"),
    *("toggle caption", "hide caption", "enlarge this", "image copyright", "media playback"),
    *(", left, ", ", right, ", ", center, ", ", centre, ", "(l)", "(r)", "(pictured"),
    *("read more", "click here", "continue reading", "story continues", "scroll down"),
    *("our newsletter", "your inbox", "subscribe to our", "subscribe now", "follow us"),
    *("we use cookies", "uses cookies", "your browser", "enable javascript", "share this"),
    *("rights reserved", "©", "contributed to this", "appeared first on", "pic.twitter.com"),
    *("/reuters", "/ap)", "ap images", "stock photo", "screenshot:"),
)
_FURNITURE_OPENING = re.compile(
    r"\W*(?:In this .{0,40}(?:photo|image)|FILE\b|CLOSE\b|(?i:related|watch|see also|also read):"
    r"|(?:Updated|Published|Posted)\b.{0,30}\d|(?:Sign up|Subscribe|Editor.s [Nn]ote)\b"
    r"|(?:Reporting|Editing|Writing) by|By(?: [A-Z][\w.'’-]*){2,3}(?:$| and |, [A-Z]| \|))"
)
_DATELINE = regex.compile(
    r"""
      (?:\p{Lu}[\p{L}\d.,/'’ -]{0,50})? \((?:\p{Lu}[\p{L} ./]{1,25}|dpa)\) [ ]* [-–—―:_]+ [ ]*
    | (?:\p{Lu}[\p{L}.,]+[ ]){0,2} \(\p{Lu}[\p{L} ]{1,15}\) [ ]? (?=\p{Lu}(?!\p{Lu}))
    | \p{Lu}{3}[\p{Lu}.'’/ -]{0,30} (?:,[ ][\p{L}\d. ]{2,20}){0,2} (?:[ ]?(?:[–—―]|--)|[ ]-|:)[ ]*
    | \p{Lu}\p{Ll}+ (?:,?[ ]\p{Lu}[\p{L}.]+){0,2} [ ](?:[–—―]|--?)[ ] (?=\p{Lu})
      (?![^.]{0,200}(?:[–—―]|--))
    """,
    regex.VERBOSE,
)
_SENTENCE_END = regex.compile(r"""[.!?…。！？؟।]["'”’»)\]]*\s*$""", regex.REVERSE)


def lead_sentences(text: str) -> list[Span]:
    """Where the sentences of about the first `LEAD_WORDS` words of prose start and end."""
    text = text[:_SEARCHED_CHARACTERS]
    if len(_WRAP.findall(text, 0, _MOST_LEAD_CHARACTERS)) > 1:
        text = _LONE_BREAK.sub(lambda found: " " * len(found[0]), text)
    lines = [line.span() for line in _LINE.finditer(text)]
    prose = [line for line in lines if not _is_label(text[slice(*line)])]
    spans = []
    words, characters = LEAD_WORDS, _MOST_LEAD_CHARACTERS
    for start, end in _sentences(text, prose or lines):
        spans.append((start, min(end, start + _MOST_LEAD_CHARACTERS)))
        words -= text.count(" ", start, end) + 1
        characters -= end - start
        if words <= 0 or characters <= 0:
            break
    return spans


def _sentences(text: str, lines: list[Span]) -> Iterator[Span]:
    seen = set()
    for start, end in lines:
        is_long = end - start > _LONGEST_CAPTION
        if not is_long and _is_furniture(text[start:end]):
            continue
        if dateline := _DATELINE.match(text, start, end):
            start = dateline.end()
        line = text[start : min(end, start + 2 * _MOST_LEAD_CHARACTERS)]
        for first, last in sentence_spans(line):
            sentence = line[first:last]
            if sentence not in seen and not (is_long and _is_furniture(sentence)):
                seen.add(sentence)
                yield start + first, start + last


def _is_label(line: str) -> bool:
    """A byline, a section's name or a subheading."""
    return len(line) <= _LONGEST_LABEL and not _SENTENCE_END.match(line)


def _is_furniture(passage: str) -> bool:
    return bool(_FURNITURE_OPENING.match(passage)) or any(
        map(passage.lower().__contains__, _FURNITURE)
    )
