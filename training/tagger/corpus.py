"""Chooses the sentences that the teachers label: well cased, and rich in names not yet seen."""

import gzip
import heapq
import html
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import regex

from newsloom.text.sentences import sentence_spans

# Sentences in each shard, by file: those with names, and those without.
QUOTAS = {
    "load/articles": (640, 200),
    "load/headlines": (420, 40),
    "sentiment/imdb-train": (170, 60),
    "sentiment/tweeteval-train": (260, 60),
    "sentiment/goemotions-train": (20, 60),
    "sentiment/newsmtsc-train": (50, 0),
    "links/checkthat-articles": (110, 10),
}
# load/articles holds the texts of stories/allsides, which is for reporting only from this year on.
FIRST_RESERVED_YEAR = "2019"

_CAPITALISED = regex.compile(r"(?<![@\w])\p{Lu}\w+")
_LOWER = regex.compile(r"(?<![@\w])\p{Ll}\w+")
_SHOUTING = regex.compile(r"\b\p{Lu}{2,}\W+\p{Lu}{2,}\W+\p{Lu}{2,}\b")


def shards(data: Path, count: int) -> Iterator[tuple[list[str], list[str]]]:
    """Each shard's sentences with names, and without. The most instructive come first."""
    pools = {name: _well_cased_sentences(data / f"{name}.jsonl.gz") for name in QUOTAS}
    lower = Counter(word for pool in pools.values() for s in pool for word in _LOWER.findall(s))
    seen: Counter[str] = Counter()
    named, plain = {}, {}
    for name, pool in pools.items():
        names = {sentence: _likely_names(sentence, lower) for sentence in pool}
        named[name] = _by_novelty({s: words for s, words in names.items() if words}, seen)
        plain[name] = iter([s for s, words in names.items() if not words])
    for _ in range(count):
        yield (
            [s for name, (quota, _) in QUOTAS.items() for s in islice(named[name], quota)],
            [s for name, (_, quota) in QUOTAS.items() for s in islice(plain[name], quota)],
        )


def _well_cased_sentences(path: Path) -> list[str]:
    sentences = list(
        dict.fromkeys(
            sentence
            for text in _texts(path)
            for start, end in sentence_spans(text)
            if 20 <= end - start <= 280 and _is_well_cased(sentence := text[start:end])
        )
    )
    random.Random(0).shuffle(sentences)
    return sentences


def _texts(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if (row.get("published") or "") < FIRST_RESERVED_YEAR:
                for field in ("title", "text"):
                    yield html.unescape(row.get(field) or "").replace("<br />", "\n")


def _is_well_cased(sentence: str) -> bool:
    """Whether capitals mean names here. The teachers are lost in Title Case and in ALL CAPS."""
    long_words = [word for word in sentence.split() if len(word) > 4]
    lower = sum(word.isalpha() and word.islower() for word in long_words)
    return lower >= max(1, len(long_words) / 5) and not _SHOUTING.search(sentence)


def _likely_names(sentence: str, lower: Counter[str]) -> frozenset[str]:
    return frozenset(
        word[0]
        for word in _CAPITALISED.finditer(sentence)
        if word.start() > 1 or lower[word[0].lower()] < 200
    )


def _by_novelty(names: dict[str, frozenset[str]], seen: Counter[str]) -> Iterator[str]:
    """Greedily, the sentence with the most unseen names for the teacher's time that it costs."""

    def novelty(sentence: str) -> float:
        # The cap keeps lists of names, which teach little about context, from always winning.
        return min(4, sum(1 / (1 + seen[name]) for name in names[sentence])) / (len(sentence) + 120)

    queue = [(-novelty(sentence), order, sentence) for order, sentence in enumerate(names)]
    heapq.heapify(queue)
    while queue:
        promised, order, sentence = heapq.heappop(queue)
        # Novelty only falls, so a score needs refreshing only when it comes to the top.
        if (score := novelty(sentence)) < -0.95 * promised:
            heapq.heappush(queue, (-score, order, sentence))
        else:
            seen.update(names[sentence])
            yield sentence
