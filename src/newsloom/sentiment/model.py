"""The one interface to every kind of sentiment model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from newsloom.records import Polarity, Sentiment
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.targets import clause_about
from newsloom.sentiment.tensors import Logits
from newsloom.sentiment.tokens import Tokens, tokenize
from newsloom.sentiment.transformer import Transformer

_PASSAGES_AT_ONCE = 1024


class WordClassifier(Protocol):
    """The SVM, the CNN or their ensemble."""

    def logits(self, tokens: Tokens) -> Logits: ...


@dataclass(frozen=True, slots=True)
class SentimentModel:
    """A classifier, the labels of its columns, and the languages that it may be applied to.

    One that was not trained on `targets` is given the clause about a passage's target.
    """

    languages: frozenset[str]
    labels: tuple[Polarity, ...]
    classifier: WordClassifier | Transformer
    targets: bool = False

    def predict(self, passages: Sequence[str | Passage]) -> list[Sentiment]:
        if not passages:
            return []
        inputs = [self._input(passage) for passage in passages]
        distinct = list(dict.fromkeys(inputs))
        starts = range(0, len(distinct), _PASSAGES_AT_ONCE)
        logits = np.vstack([self._logits(distinct[at : at + _PASSAGES_AT_ONCE]) for at in starts])
        totals = np.logaddexp.reduce(logits, axis=1, dtype=np.float64, keepdims=True)
        probabilities = np.exp(logits - totals).round(4).tolist()
        sentiments = {
            passage: Sentiment(self.labels[column], dict(zip(self.labels, row, strict=True)))
            for passage, column, row in zip(distinct, logits.argmax(1), probabilities, strict=True)
        }
        return [sentiments[passage] for passage in inputs]

    def _input(self, passage: str | Passage) -> Passage:
        if isinstance(passage, str):
            return Passage(passage)
        return passage if self.targets else Passage(clause_about(passage))

    def _logits(self, passages: Sequence[Passage]) -> Logits:
        if isinstance(self.classifier, Transformer):
            return self.classifier.logits(passages)
        return self.classifier.logits(tokenize(passage.text for passage in passages))
