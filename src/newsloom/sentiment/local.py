"""The scorer that runs the settings' models in this process."""

from collections.abc import Collection, Sequence
from threading import Lock

from newsloom.errors import ModelError
from newsloom.records import Sentiment
from newsloom.sentiment.folders import SHIPPED
from newsloom.sentiment.loading import load_model
from newsloom.sentiment.model import SentimentModel
from newsloom.sentiment.passages import Passage
from newsloom.settings import SentimentSettings


class LocalScorer:
    """Loads each model once, when it is first needed. Any number of threads may share it."""

    def __init__(self, settings: SentimentSettings) -> None:
        self._names = {"en": str(SHIPPED), **settings.models}
        self._locks = {name: Lock() for name in self._names.values()}
        self._loaded: dict[str, SentimentModel] = {}

    def languages(self) -> Collection[str]:
        return self._names.keys()

    def score(self, lang: str, passages: Sequence[Passage]) -> list[Sentiment]:
        return self.model(lang).predict(passages) if passages else []

    def load(self) -> None:
        """Load every model now, so that a faulty one shows before any work is taken on."""
        for lang in self._names:
            self.model(lang)

    def model(self, lang: str) -> SentimentModel:
        if (name := self._names.get(lang)) is None:
            raise ModelError(f"No sentiment model is set for {lang}. Set sentiment.models.{lang}.")
        with self._locks[name]:
            if name not in self._loaded:
                named_for = [each for each, other in self._names.items() if other == name]
                self._loaded[name] = load_model(name, named_for)
        model = self._loaded[name]
        if lang not in model.languages:
            raise ModelError(
                f"sentiment.models.{lang} names {name}, which was trained only for "
                f"{', '.join(sorted(model.languages))}. Train a model with --lang {lang}."
            )
        return model
