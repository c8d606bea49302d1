"""Merges the teachers' raw opinions of a sentence into one example for the student."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from newsloom.text.links import URL
from newsloom.text.tagger.decoding import ENTITY_TYPES
from newsloom.text.tagger.spacy_pipeline import ENTITY_TYPE_OF_LABEL
from newsloom.text.tagger.tokens import token_spans, words_at

BERT_LABELS = ("O", "B-MISC", "I-MISC", "B-PER", "I-PER", "B-ORG", "I-ORG", "B-LOC", "I-LOC")

_SPACY_SHARE = 0.35
_DISPUTED_WEIGHT = 0.4
_CERTAIN = dict(zip(ENTITY_TYPES, np.eye(len(ENTITY_TYPES)), strict=True))
_TYPE_OF_BERT_LABEL = np.array(
    [[label[2:] == kind for kind in ENTITY_TYPES] for label in BERT_LABELS], dtype=float
)
_BEGINS = np.array([label.startswith("B-") for label in BERT_LABELS])
_HANDLE = regex.compile(r"@\w+")
_PUNCTUATION = regex.compile(r"(?![#%@/*])\p{P}+")
_NO_EDGE_OF_NAME = regex.compile(rf"['’][sS]|the|\W+|{_HANDLE.pattern}|{URL.pattern}")
# spaCy also calls ages, durations and "daily" dates.
_CALENDAR_DATE = regex.compile(
    r"""\b(?: (?:1[0-9]|20)\d\d(?:s)? | \d\d?/\d\d?/\d+ | century
      | (?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day | tomorrow | christmas | easter
      | jan(?:uary)? | feb(?:ruary)? | mar(?:ch)? | apr(?:il)? | may | june? | july? | aug(?:ust)?
      | sept?(?:ember)? | oct(?:ober)? | (?:nov|dec)(?:ember)?
      | (?:last|this|next)[ ](?:week(?:end)?|month|year|spring|summer|autumn|fall|winter) )\b""",
    regex.VERBOSE | regex.IGNORECASE,
)


class Chunk(NamedTuple):
    """An entity, with its probability of each of `ENTITY_TYPES`, or one word outside any.

    `weight` is lower where the teachers disagree.
    """

    words: list[str]
    pos: list[str]
    types: NDArray[np.float64] | None
    weight: float


Example = list[Chunk]


def read_examples(work: Path) -> tuple[list[Example], list[Example]]:
    """The examples to train on, and one in forty held out."""
    rows = {
        row["text"]: row
        for path in sorted(work.glob("shard-*.json"))
        for row in json.loads(path.read_bytes())
    }
    examples = [_merge(row) for row in rows.values()]
    return [example for i, example in enumerate(examples) if i % 40], examples[::40]


def _merge(row: dict[str, Any]) -> Example:
    text, probabilities = row["text"], np.array(row["names"])
    words = words_at(text, token_spans(text, 0, len(text)))
    pos = [_corrected_pos(word, tag) for word, tag in zip(words, row["pos"], strict=True)]
    seconds = {
        _trim(words, first, stop): kind
        for first, stop, label in row["entities"]
        if (kind := ENTITY_TYPE_OF_LABEL.get(label))
    }

    entities = {}
    for first, stop in _bert_spans(words, probabilities):
        types = probabilities[first:stop].sum(axis=0) @ _TYPE_OF_BERT_LABEL
        types /= types.sum()
        if second := seconds.get((first, stop)):
            types += _SPACY_SHARE * (_CERTAIN[second] - types)
        entities[first] = stop, types, 1.0 if second else _DISPUTED_WEIGHT
    taken = {i for first, (stop, _, _) in entities.items() for i in range(first, stop)}
    disputed: set[int] = set()
    for (first, stop), kind in seconds.items():
        if kind != "DATE":
            disputed.update(range(first, stop))
        elif taken.isdisjoint(range(first, stop)) and _CALENDAR_DATE.search(
            " ".join(words[first:stop])
        ):
            entities[first] = stop, _CERTAIN[kind], 1.0

    chunks, first = [], 0
    while first < len(words):
        outside = first + 1, None, _DISPUTED_WEIGHT if first in disputed else 1.0
        stop, types, weight = entities.get(first, outside)
        chunks.append(Chunk(words[first:stop], pos[first:stop], types, weight))
        first = stop
    return chunks


def _corrected_pos(word: str, tag: str) -> str:
    """spaCy takes links, handles, emoji and stray marks for nouns, which would spoil phrases."""
    if _HANDLE.match(word) or URL.match(word) or tag == "SPACE":
        return "X"
    if any(map(str.isalnum, word)) or tag in ("PART", "CCONJ"):
        return tag
    return "PUNCT" if _PUNCTUATION.fullmatch(word) else "SYM"


def _bert_spans(words: list[str], probabilities: NDArray[np.float64]) -> list[tuple[int, int]]:
    """BERT's names. It was never taught the marks inside a word, so small gaps are closed."""
    begins = probabilities[:, _BEGINS].sum(axis=1) > (1 - probabilities[:, 0]) / 2
    kinds = [ENTITY_TYPES[kind] for kind in (probabilities @ _TYPE_OF_BERT_LABEL).argmax(axis=1)]
    spans: list[list[int]] = []
    for i in np.flatnonzero(probabilities[:, 0] < 0.5).tolist():
        if spans:
            first, stop = spans[-1]
            gap, alike = words[stop:i], kinds[i] == kinds[stop - 1]
            continues = not begins[i] and (not gap or (alike and len(gap) == 1 and gap != [","]))
            double_barrelled = gap == ["-"] and alike and kinds[i] == "PER" and stop - first > 1
            if continues or double_barrelled:
                spans[-1][1] = i + 1
                continue
        spans.append([i, i + 1])
    trimmed = (_trim(words, first, stop) for first, stop in spans)
    return [(first, stop) for first, stop in trimmed if first < stop]


def _trim(words: list[str], first: int, stop: int) -> tuple[int, int]:
    while first < stop and _NO_EDGE_OF_NAME.fullmatch(words[first]):
        first += 1
    while first < stop and _NO_EDGE_OF_NAME.fullmatch(words[stop - 1]):
        stop -= 1
    return first, stop
