"""Finding a story's headlines and opening sentences inside a post."""

import html
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from typing import Self

from newsloom.records import Article

# Chinese and Japanese have no spaces, so each of their characters stands for a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|\d+(?:[.,]\d+)*|[^\W{_UNSPACED}]+")
# Asking for two small letters before the stop passes over "Mr." and "U.S.".
_SENTENCE_END = re.compile(r"(?<=[^\WA-Z]{2})[.!?][\"”’]?\s|[。\n]")
_SITE_SUFFIX = re.compile(r" [-|–—] [^-|–—]{1,30}$")
_ELLIPSIS = re.compile(r"\s?(?:…|\.\.\.)")
_OPENING_CHARACTERS = 500

# A line is quoted when a post has this part of its word pairs, within these bounds.
_QUOTED_PART = 0.6
_FEWEST_PAIRS, _ENOUGH_PAIRS = 3, 7
_REORDERED_PART = 0.8
_MOST_QUOTES = 4


@dataclass(frozen=True, slots=True)
class _Line:
    """A headline or an opening sentence."""

    words: tuple[str, ...]
    vocabulary: frozenset[str]
    pairs: frozenset[tuple[str, str]]
    pairs_to_quote: int

    @classmethod
    def of(cls, words: tuple[str, ...]) -> Self:
        pairs = frozenset(pairwise(words))
        part = max(math.ceil(_QUOTED_PART * len(pairs)), _FEWEST_PAIRS)
        return cls(words, frozenset(words), pairs, min(part, _ENOUGH_PAIRS, len(pairs)))


class EchoIndex:
    """The lines of one story by their word pairs, so a post meets only those that it resembles."""

    def __init__(self, articles: Iterable[Article]) -> None:
        texts = chain.from_iterable(map(_quotable, articles))
        self._lines = [_Line.of(words) for words in dict.fromkeys(map(_words, texts))]
        self._lines_with: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, line in enumerate(self._lines):
            for pair in line.pairs:
                self._lines_with[pair].append(number)

    def without_quotes(self, text: str) -> str:
        """The text with each quoted line cut out; the text itself if it quotes none."""
        for _ in range(_MOST_QUOTES if self._lines else 0):
            words = _words(text)
            line = self._quoted_line(text, words)
            if line is None:
                break
            text = _cut(text, _quoted_positions(words, line))
        return text

    def _quoted_line(self, text: str, words: tuple[str, ...]) -> _Line | None:
        vocabulary = set(words)
        shared = Counter(
            chain.from_iterable(
                self._lines_with.get(pair, ()) for pair in dict.fromkeys(pairwise(words))
            )
        )
        endings = {_words(part)[-4:] for part in _ELLIPSIS.split(text)[:-1] if part.strip()}
        for number, pairs in shared.most_common():
            line = self._lines[number]
            if pairs >= line.pairs_to_quote:
                return line
            if pairs >= 2 and (
                len(line.vocabulary & vocabulary) >= _REORDERED_PART * len(line.vocabulary)
                or any(_breaks_off(line, words, ending) for ending in endings)
            ):
                return line
        return None


def _breaks_off(line: _Line, words: tuple[str, ...], ending: tuple[str, ...]) -> bool:
    """Whether the words before an ellipsis are the line's start, perhaps ending in mid-word."""
    return (
        len(ending) == 4
        and (line.words[0], line.words[1]) in pairwise(words)
        and f" {' '.join(ending)}" in f" {' '.join(line.words)}"
    )


def _quotable(article: Article) -> Iterator[str]:
    title = html.unescape(article.title)
    yield title
    yield _SITE_SUFFIX.sub("", title)
    body = article.text[:_OPENING_CHARACTERS].lstrip().removeprefix(article.title).lstrip(" .\n")
    yield _SENTENCE_END.split(html.unescape(body), maxsplit=1)[0]


def _words(text: str) -> tuple[str, ...]:
    # All numbers are alike, since a headline's count changes as the story goes on.
    return tuple(["0" if word[0].isdigit() else word.casefold() for word in _WORD.findall(text)])


def _quoted_positions(words: Sequence[str], line: _Line) -> set[int]:
    """Each word of the line is taken once, so a comment that repeats some of them keeps them."""
    runs = []
    for shared, group in groupby(
        range(len(words) - 1), lambda at: (words[at], words[at + 1]) in line.pairs
    ):
        if shared:
            starts = list(group)
            runs.append(range(starts[0], starts[-1] + 2))
    quoted: set[int] = set()
    unused = set(line.vocabulary)
    for run in sorted(runs, key=len, reverse=True):
        if not unused.isdisjoint(words[run.start : run.stop]):
            quoted.update(run)
            unused.difference_update(words[run.start : run.stop])
    last = max(quoted)
    quoted.update(
        at
        for at in range(max(min(quoted) - 2, 0), min(last + 3, len(words)))
        if words[at] in unused
    )
    if last + 1 < len(words) and _is_stump(words[last], words[last + 1], line):
        quoted.add(last + 1)
    return quoted


def _is_stump(before: str, word: str, line: _Line) -> bool:
    return any(first == before and second.startswith(word) for first, second in line.pairs)


def _cut(text: str, positions: set[int]) -> str:
    """Punctuation between quoted words goes with them."""
    kept = []
    start = 0
    for at, word in enumerate(_WORD.finditer(text)):
        if at in positions:
            if at - 1 not in positions:
                kept.append(text[start : word.start()])
            start = word.end()
    return "\n".join([*kept, text[start:]])
