"""How well a model's labels agree with the right ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from newsloom.errors import NewsloomError
from newsloom.records import Polarity, Sentiment


@dataclass(frozen=True, slots=True)
class ClassQuality:
    """`share` of the examples have the label, and `predicted_share` were given it."""

    precision: float
    recall: float
    f1: float
    examples: int
    share: float
    predicted_share: float


@dataclass(frozen=True, slots=True)
class Quality:
    """`confusion[right][given]` counts examples. Means are over the classes that have examples."""

    examples: int
    accuracy: float
    macro_recall: float
    macro_f1: float
    classes: Mapping[Polarity, ClassQuality]
    confusion: Mapping[Polarity, Mapping[Polarity, int]]


def quality_of(labels: Sequence[Polarity], right: ArrayLike, given: ArrayLike) -> Quality:
    """`right` and `given` are places in `labels`."""
    counts = np.zeros((len(labels), len(labels)), np.int64)
    np.add.at(counts, (np.asarray(right), np.asarray(given)), 1)
    tallies = np.column_stack([counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)]).tolist()
    total = int(counts.sum())
    classes = {
        label: ClassQuality(
            precision=hits / max(predicted, 1),
            recall=hits / true,
            f1=2 * hits / (true + predicted),
            examples=true,
            share=true / total,
            predicted_share=predicted / total,
        )
        for label, (hits, true, predicted) in zip(labels, tallies, strict=True)
        if true
    }
    return Quality(
        total,
        float(counts.trace() / total),
        fmean(each.recall for each in classes.values()),
        fmean(each.f1 for each in classes.values()),
        classes,
        {
            label: dict(zip(labels, row, strict=True))
            for label, row in zip(labels, counts.tolist(), strict=True)
        },
    )


def judged_quality(answers: Sequence[tuple[Polarity, Sentiment]]) -> Quality:
    """From right labels with a model's answers. Neutral counts only if both sides know it.

    So an example whose label its model lacks is left out, and where the examples are just
    negative and positive, a model's answer is the likelier of those two.
    """
    pairs = [(right, answer) for right, answer in answers if right in answer.probabilities]
    if not pairs:
        raise NewsloomError("No row has both a language and a label that the model knows.")
    labels = sorted({label for _, sentiment in pairs for label in sentiment.probabilities})
    if {right for right, _ in pairs} == {"negative", "positive"}:
        labels = [label for label in labels if label != "neutral"]
    given = [_likeliest(sentiment, labels) for _, sentiment in pairs]
    return quality_of(
        labels, [labels.index(label) for label, _ in pairs], list(map(labels.index, given))
    )


def _likeliest(sentiment: Sentiment, labels: Sequence[Polarity]) -> Polarity:
    if sentiment.label in labels:
        return sentiment.label
    return max(labels, key=lambda label: sentiment.probabilities.get(label, 0))
