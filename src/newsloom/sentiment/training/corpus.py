"""Labelled examples, some of them held out, as the SVM and the CNN learn from them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from newsloom.errors import NewsloomError
from newsloom.records import Polarity
from newsloom.sentiment.passages import Example
from newsloom.sentiment.targets import clause_about
from newsloom.sentiment.tensors import Logits
from newsloom.sentiment.tokens import NO_KEY, Tokens, tokenize
from newsloom.sentiment.training.calibration import Calibration, calibrate
from newsloom.text.language import detect_language
from newsloom.text.links import URL

_HELD_SHARE = 0.15
_MOST_HELD_PER_LABEL = 2_500
_FEWEST_TEXTS_PER_LABEL = 3
_SAMPLE_FOR_LANGUAGES = 2_000
_LEAST_SHARE_OF_THE_COMMONEST_LANGUAGE = 0.2
_HANDLE = re.compile(r"(?:\bRT )?@\w+")
_WORD = re.compile(r"\w+")
_CAPITALISED_PART_OF_A_NAME = 0.6
_CAPITALISING_NOUNS = frozenset({"de", "lb"})


def labels_of(examples: Sequence[Example]) -> tuple[Polarity, ...]:
    return tuple(sorted({example.label for example in examples}))


def languages_of(texts: Sequence[tuple[str, str | None]], home: str) -> list[str]:
    """Those with enough texts to learn from. Each text comes with its stated language, if any."""
    sample = Random(0).sample(texts, min(len(texts), _SAMPLE_FOR_LANGUAGES))
    counts = Counter(lang or detect_language(text, home) for text, lang in sample)
    least = _LEAST_SHARE_OF_THE_COMMONEST_LANGUAGE * max(counts.values())
    return sorted(lang for lang, count in counts.items() if count >= least)


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """For training and for validation. Examples with the same wording stay on one side."""
    wordings = [_wording(example.passage.text) for example in examples]
    # A text has several labels if it has several targets, or if its labellers disagreed.
    labels: defaultdict[str, set[Polarity]] = defaultdict(set)
    hashes: dict[str, int] = {}
    for wording, example in zip(wordings, examples, strict=True):
        labels[wording].add(example.label)
        hashes.setdefault(wording, xxh3_64_intdigest(example.passage.text.encode(errors="replace")))
    texts = Counter(label for each in labels.values() for label in each)
    if len(texts) < 2 or min(texts.values()) < _FEWEST_TEXTS_PER_LABEL:
        found = ", ".join(f"{count:,} {label}" for label, count in sorted(texts.items()))
        raise NewsloomError(
            f"Training needs two or three labels, with at least {_FEWEST_TEXTS_PER_LABEL} "
            f"different texts each. Found: {found or 'none'}."
        )
    shuffled = sorted(hashes, key=hashes.__getitem__)
    held = _held_out({wording: labels[wording] for wording in shuffled})
    sides: tuple[list[Example], list[Example]] = ([], [])
    for wording, example in zip(wordings, examples, strict=True):
        sides[wording in held].append(example)
    return sides


@dataclass(frozen=True, slots=True)
class Corpus:
    """All examples, with the numbers of those for `training` and of those `held` out."""

    labels: tuple[Polarity, ...]
    tokens: Tokens
    classes: NDArray[np.int64]
    weights: NDArray[np.float64]
    training: NDArray[np.int64]
    held: NDArray[np.int64]

    @classmethod
    def of(
        cls, training: Sequence[Example], validation: Sequence[Example], languages: Sequence[str]
    ) -> Self:
        examples = [*training, *validation]
        labels = labels_of(examples)
        tokens = tokenize(clause_about(example.passage) for example in examples)
        return cls(
            labels,
            _without_names(tokens) if _CAPITALISING_NOUNS.isdisjoint(languages) else tokens,
            np.array([labels.index(example.label) for example in examples]),
            np.array([example.weight for example in examples]),
            np.arange(len(training)),
            np.arange(len(training), len(examples)),
        )

    @property
    def all(self) -> NDArray[np.int64]:
        return np.arange(len(self.classes))

    @property
    def fewest_uses(self) -> int:
        """How often a word or term must occur to be learned. A small corpus can spare none."""
        return min(3, 1 + len(self.classes) // 5_000)

    def balanced_weights(self, rows: NDArray[np.int64]) -> NDArray[np.float64]:
        """With a mean of 1 and the same total in every class, so that a rare class is learned."""
        classes, weights = self.classes[rows], self.weights[rows]
        totals = np.bincount(classes, weights)
        return np.asarray(weights * len(rows) / np.count_nonzero(totals) / totals[classes])

    def calibration(self, *scores: Logits) -> Calibration:
        """From each model's scores of the held-out examples."""
        return calibrate(scores, self.classes[self.held])


def _wording(text: str) -> str:
    """What a post has in common with its reposts."""
    return " ".join(_WORD.findall(_HANDLE.sub(" ", URL.sub(" ", text)).casefold())) or text


def _held_out(labels: Mapping[str, set[Polarity]]) -> set[str]:
    """The first texts of each label, though never the last that is left to learn a label from."""
    left = Counter(label for each in labels.values() for label in each)
    to_leave = {
        label: count - min(max(1, round(_HELD_SHARE * count)), _MOST_HELD_PER_LABEL)
        for label, count in left.items()
    }
    held = set()
    for text, own in labels.items():
        if any(left[each] > to_leave[each] for each in own) and all(left[each] > 1 for each in own):
            held.add(text)
            left.subtract(own)
    return held


def _without_names(tokens: Tokens) -> Tokens:
    """Blank the words and stems that are mostly capitalised in mid-sentence.

    Otherwise whoever was unpopular in the corpus would turn every mention of their name negative.
    """
    blanked = tokens.copy()
    mid_sentence = tokens[1:][tokens["lower_case"][:-1]]
    for field in ("form", "stem"):
        keys, which, seen = np.unique(mid_sentence[field], return_inverse=True, return_counts=True)
        capitalised = np.bincount(which, mid_sentence["capitalised"])
        names = keys[(capitalised >= 2) & (capitalised >= _CAPITALISED_PART_OF_A_NAME * seen)]
        blanked[field][np.isin(tokens[field], names)] = NO_KEY
    return blanked
