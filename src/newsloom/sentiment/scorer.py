"""What the desk asks of sentiment models, wherever they run."""

from collections.abc import Collection, Sequence
from typing import Protocol

from newsloom.errors import ModelError
from newsloom.records import Sentiment
from newsloom.sentiment.passages import Passage


class ScorerDownError(ModelError):
    """The sentiment service cannot be reached. No passage is at fault, so the work waits."""


class Scorer(Protocol):
    def languages(self) -> Collection[str]:
        """Those that some model was trained for."""

    def score(self, lang: str, passages: Sequence[Passage]) -> list[Sentiment]: ...
