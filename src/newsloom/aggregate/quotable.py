"""Whether a sentence can be understood away from its article."""

import re

_SHORTEST, _LONGEST = 40, 360
_COMFORTABLE = 260
_COMPLETE = re.compile(r"""(?<![.…])[.。।]["'”’»]?$""")
_OPENING_QUOTES = tuple("\"'“‘«„`")
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”|«[^»]*»|„[^“]*“')
_LEANS_BACK = re.compile(
    r"(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|Such|Both|Neither|Another|Others?"
    r"|But|And|Or|So|Yet|Still|Also|Then|Now|However|Instead|Meanwhile|Moreover|Nevertheless|Later"
    r"|Here|There|Even so|In addition|In fact|In response|As a result|For example|At the same time"
    r"|(?:First|Second|Third)(?=,)|Finally|Indeed|Asked"
    r"|The (?:latter|former|move|comments?|remarks?|news))\b"
)
_UNNAMED_SPEAKER = re.compile(
    r"\b(?:s?he|they|[Tt]he (?:official|source|person|statement)s?)"
    r" (?:said|says|added|told|wrote)\b"
    r"|^(?:\S+ ){1,4}(?:he|she|they|him|them)\b"
)
_WRITER_OR_READER = re.compile(r"\b(?:I|us|[Ww]e|[Oo]ur|[Mm]y|[Yy]our?|[Ll]et.s)\b")
# Captions date their picture in full, which running text does not do for the day's news.
_CAPTION_DATE = re.compile(r"day, [A-Z]\w+\.? \d\d?, \d{4}|, [A-Z]\w+\.? \d\d?, \d{4}\.$")
_FOLLOWS_ON = re.compile(r"^The [a-z]|\b(?:also|added|however|too)\b")


def quotability(sentence: str, lang: str) -> float:
    """From 0, for a sentence that must not be in a summary, to 1."""
    shortest = _SHORTEST // 3 if lang in ("zh", "ja") else _SHORTEST
    if not shortest <= len(sentence) <= _LONGEST or not _COMPLETE.search(sentence[-3:]):
        return 0
    if sentence.startswith(_OPENING_QUOTES) or sentence[0].islower() or not sentence[0].isalnum():
        return 0
    own_words = _QUOTATION.sub("", sentence)
    if any(mark in own_words for mark in '"“”«»') or own_words.count("(") != own_words.count(")"):
        return 0
    merit = 1.0 if len(sentence) <= _COMFORTABLE else 0.8
    if lang != "en":
        return merit
    if _LEANS_BACK.match(sentence) or _WRITER_OR_READER.search(own_words):
        return 0
    if _UNNAMED_SPEAKER.search(own_words) or _CAPTION_DATE.search(sentence):
        return 0
    return merit * (0.7 if _FOLLOWS_ON.search(own_words) else 1)
