"""A headline without what its publisher attached to it."""

import regex

from newsloom.identity import host_of
from newsloom.records import Article
from newsloom.text.sentences import sentence_spans

_SEPARATOR = regex.compile(r"\s+[-–—|•·»:]{1,2}\s+|\s*\|\s*")
_ELLIPSIS = regex.compile(r"\s+(?:\.\.\.|…)$")
_NOT_DISTINCTIVE = regex.compile(r"^the\b|\b(?:news|online)\b|\.(?:co\.)?\p{Ll}{2,7}$|\W")
_FEWEST_WORDS = 3
_LONGEST_STAND_IN = 160
_OPENING = 1500


def clean_title(article: Article) -> str:
    """The title without " - Publisher", "Publisher | " or " | Section"."""
    title = " ".join(article.title.split())
    names = {_bare(name) for name in (article.publisher, host_of(article.url)) if name}
    for separator in reversed(list(_SEPARATOR.finditer(title))):
        before, after = title[: separator.start()], title[separator.end() :]
        is_label = "|" in separator[0] and len(after.split()) <= _FEWEST_WORDS
        if before and (_bare(after) in names or (is_label and len(before) > len(after))):
            title = before
        elif after and _bare(before) in names:
            title = after
    return str(_ELLIPSIS.sub("…", title))


def headline(article: Article) -> str:
    """The clean title or, for an article that has none, its first full sentence, cut short."""
    if title := clean_title(article):
        return title
    opening = article.text[:_OPENING]
    sentences = [" ".join(opening[start:end].split()) for start, end in sentence_spans(opening)]
    full = (sentence for sentence in sentences if sentence.count(" ") >= 2 * _FEWEST_WORDS)
    first = next(full, " ".join(opening.split()))
    if len(first) <= _LONGEST_STAND_IN:
        return first
    return first[:_LONGEST_STAND_IN].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _bare(name: str) -> str:
    return str(_NOT_DISTINCTIVE.sub("", name.lower()))
