"""Labelled examples, some of them held out, as the SVM and the CNN learn from them."""

from collections.abc import Sequence
from dataclasses import dataclass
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

_HELD_SHARE = 0.15
_MOST_HELD_PER_LABEL = 2_500
_FEWEST_TEXTS_PER_LABEL = 3
_CAPITALISED_PART_OF_A_NAME = 0.6
_CAPITALISING_NOUNS = frozenset({"de", "lb"})


def labels_of(examples: Sequence[Example]) -> tuple[Polarity, ...]:
    return tuple(sorted({example.label for example in examples}))


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """For training and for validation. Both get every label, and no text is in both."""
    texts: dict[Polarity, set[str]] = {label: set() for label in labels_of(examples)}
    for text, label in {example.passage.text: example.label for example in examples}.items():
        texts[label].add(text)
    if len(texts) < 2 or min(map(len, texts.values())) < _FEWEST_TEXTS_PER_LABEL:
        found = ", ".join(f"{len(group):,} {label}" for label, group in texts.items())
        raise NewsloomError(
            f"Training needs two or three labels, with at least {_FEWEST_TEXTS_PER_LABEL} "
            f"different texts each. Found: {found or 'none'}."
        )
    held = set()
    for group in texts.values():
        count = min(max(1, round(_HELD_SHARE * len(group))), _MOST_HELD_PER_LABEL)
        held.update(sorted(group, key=_lot)[:count])
    return (
        [example for example in examples if example.passage.text not in held],
        [example for example in examples if example.passage.text in held],
    )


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

    def calibration(self, *scores: Logits) -> Calibration:
        """From each model's scores of the held-out examples."""
        return calibrate(scores, self.classes[self.held], self.weights[self.held])


def _lot(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace"))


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
