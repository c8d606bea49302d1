"""The part of a text that shows why a search found it."""

import re

_LEAD_IN = 70


def pattern_of(words: str) -> re.Pattern[str]:
    """Matches a word that begins with any of the `words`."""
    terms = "|".join(map(re.escape, re.findall(r"\w+", words))) or "(?!)"
    return re.compile(rf"\b((?:{terms})\w*)", re.IGNORECASE)


def excerpt(text: str, words: str, length: int) -> list[tuple[str, bool]]:
    """At most `length` characters around the first match, as pieces that match or do not."""
    text = " ".join(text.split())
    pattern = pattern_of(words)
    match = pattern.search(text)
    if match and match.end() > length - _LEAD_IN and len(text) > length:
        start = max(match.start() - _LEAD_IN, 0)
        whole_word = text.find(" ", start, match.start()) + 1 or start
        text = "…" + text[whole_word:]
    if len(text) > length:
        text = text[: length - 1].rsplit(" ", 1)[0] + "…"
    return [(piece, index % 2 == 1) for index, piece in enumerate(pattern.split(text)) if piece]
