"""Finding a story's headlines and opening sentences inside a post."""

import html
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, pairwise
from typing import Self

from newsloom.records import Article
from newsloom.sentiment.tokens import UNSPACED

_WORD = re.compile(rf"[{UNSPACED}]|\d+(?:[.,]\d+)*|[^\W{UNSPACED}]+")
# Asking for two small letters before the stop passes over "Mr." and "U.S.".
_SENTENCE_END = re.compile(r"(?<=[^\WA-Z]{2})[.!?][\"”’]?\s|[。\n]")
_SITE_SUFFIX = re.compile(r" [-|–—] [^-|–—]{1,30}$")
_ELLIPSIS = re.compile(r"…|\.\.\.")
_OPENING_CHARACTERS = 500

# A line is quoted when a post has this part of its word pairs, within these bounds.
_QUOTED_PART = 0.6
_FEWEST_PAIRS, _ENOUGH_PAIRS = 3, 7
_REORDERED_PART = 0.8
_MOST_QUOTES = 4
_LONGEST_CUT_OFF = 40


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

    def is_reordered_in(self, words: Iterable[str]) -> bool:
        return len(self.vocabulary.intersection(words)) >= _REORDERED_PART * len(self.vocabulary)


class EchoIndex:
    """The lines of one story by their word pairs, so a post meets only those that it resembles."""

    def __init__(self, articles: Iterable[Article]) -> None:
        texts = chain.from_iterable(map(_quotable, articles))
        self._lines = [_Line.of(words) for words in dict.fromkeys(map(_words, texts)) if words]
        self._lines_with: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._lines_opening_with: dict[str, list[str]] = defaultdict(list)
        for number, line in enumerate(self._lines):
            self._lines_opening_with[line.words[0]].append(" ".join(line.words))
            for pair in line.pairs:
                self._lines_with[pair].append(number)

    def without_quotes(self, text: str) -> str:
        """The text with each quoted line cut out; the text itself if it quotes none."""
        if not self._lines:
            return text
        rest = self._without_cut_off_lines(text, shortest=3)
        for _ in range(_MOST_QUOTES):
            words = _words(rest)
            line = self._quoted_line(words)
            if line is None:
                break
            rest = _cut(rest, _quoted_positions(words, line))
        # After a headline, even two words and an ellipsis are the start of the article.
        return text if rest == text else self._without_cut_off_lines(rest, shortest=2)

    def _quoted_line(self, words: tuple[str, ...]) -> _Line | None:
        numbers = (self._lines_with.get(pair, ()) for pair in dict.fromkeys(pairwise(words)))
        for number, pairs in Counter(chain.from_iterable(numbers)).most_common():
            line = self._lines[number]
            if pairs >= line.pairs_to_quote or (pairs >= 2 and line.is_reordered_in(words)):
                return line
        return None

    def _without_cut_off_lines(self, text: str, shortest: int) -> str:
        """Cut the starts of lines that break off at an ellipsis, perhaps in mid-word."""
        parts = [_words(part) for part in _ELLIPSIS.split(text)] if _ELLIPSIS.search(text) else []
        words = tuple(chain.from_iterable(parts))
        cut_off: set[int] = set()
        for end in accumulate(map(len, parts[:-1])):
            for start in range(max(end - _LONGEST_CUT_OFF, 0), end - shortest + 1):
                if words[start] not in self._lines_opening_with:
                    continue
                # A headline may have an ellipsis of its own, and go on after it.
                goes_on = end < len(words) and self._opens_a_line(words[start : end + 1])
                if self._opens_a_line(words[start:end]) and not goes_on:
                    cut_off.update(range(start, end))
        return _cut(text, cut_off) if cut_off else text

    def _opens_a_line(self, words: Sequence[str]) -> bool:
        start = " ".join(words)
        return any(line.startswith(start) for line in self._lines_opening_with[words[0]])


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
    if last + 1 < len(words) and _is_cut_off_word(words[last], words[last + 1], line):
        quoted.add(last + 1)
    return quoted


def _is_cut_off_word(before: str, word: str, line: _Line) -> bool:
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
