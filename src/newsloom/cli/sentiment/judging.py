"""The models that a command is to use, each on the rows of its language."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from newsloom.cli.sentiment.rows import TextRow
from newsloom.cli.terminal import count, tell
from newsloom.records import Sentiment
from newsloom.sentiment import LocalScorer, Passage, SentimentModel, load_model
from newsloom.sentiment.judge import score_each
from newsloom.settings import Settings
from newsloom.text.language import detect_language

_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class _OneModel:
    model: SentimentModel

    def languages(self) -> Collection[str]:
        return self.model.languages

    def score(self, lang: str, passages: Sequence[Passage]) -> list[Sentiment]:
        return self.model.predict(passages)


class RowJudge:
    """Uses the named model, or else the desk's."""

    def __init__(self, settings: Settings, name: str | None, lang: str | None) -> None:
        self._lang = lang
        self._scorer = (
            _OneModel(load_model(name, [lang or settings.language]))
            if name
            else LocalScorer(settings.sentiment)
        )
        self._languages = sorted(self._scorer.languages())
        is_known = settings.language in self._languages
        self._likeliest = settings.language if is_known else self._languages[0]

    def judge(self, rows: Iterable[TextRow]) -> Iterator[tuple[TextRow, Sentiment | None]]:
        """Each row with its sentiment. At the end it tells how many had no model."""
        rows, unscored = iter(rows), Counter[str]()
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            asked = list(map(self._question, batch))
            answers = score_each(list(filter(None, asked)), self._scorer)
            for row, question in zip(batch, asked, strict=True):
                if question and question not in answers:
                    unscored[question[0]] += 1
                yield row, answers.get(question) if question else None
        if unscored:
            found = ", ".join(f"{lang} {number:,}" for lang, number in unscored.most_common(5))
            tell(
                f"Not scored: {count(unscored.total(), 'row')} in a language other than "
                f"{', '.join(self._languages)} ({found}). If that was guessed wrongly, "
                "pass --lang."
            )

    def _question(self, row: TextRow) -> tuple[str, Passage] | None:
        if row.passage is None:
            return None
        return row.lang or self._lang or detect_language(row.text, self._likeliest), row.passage
