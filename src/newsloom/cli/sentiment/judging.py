"""The models that a command is to use, each on the rows of its language."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from newsloom.cli.sentiment.options import language_code
from newsloom.cli.terminal import count, tell
from newsloom.home import settings_of
from newsloom.records import Sentiment
from newsloom.sentiment import LocalScorer, Passage, load_model
from newsloom.sentiment.languages import guess_language

ROWS_AT_ONCE = 256


class RowJudge:
    """Uses the named model, or else the desk's."""

    def __init__(self, name: str | None, lang: str | None, home: Path | None) -> None:
        settings = settings_of(home)
        self._home, self._lang = settings.language, language_code(lang) if lang else None
        self._named = load_model(name, [self._lang or self._home]) if name else None
        self._desk = LocalScorer(settings.sentiment)
        self._languages = self._named.languages if self._named else self._desk.languages()
        self._unscored: Counter[str] = Counter()

    def judge(self, rows: Sequence[tuple[Passage | None, str | None]]) -> list[Sentiment | None]:
        """Each row is a passage and its stated language."""
        by_language: dict[str, dict[int, Passage]] = defaultdict(dict)
        for place, (passage, stated) in enumerate(rows):
            if passage:
                lang = stated or self._lang
                lang = lang or guess_language(passage.text, self._languages, self._home)
                by_language[lang][place] = passage
        sentiments: dict[int, Sentiment] = {}
        for lang, passages in by_language.items():
            if lang in self._languages:
                model = self._named or self._desk.model(lang)
                sentiments |= zip(passages, model.predict([*passages.values()]), strict=True)
            else:
                self._unscored[lang] += len(passages)
        return [sentiments.get(place) for place in range(len(rows))]

    def tell_unscored(self) -> None:
        if self._unscored:
            found = ", ".join(f"{lang} {rows:,}" for lang, rows in self._unscored.most_common(5))
            tell(
                f"Not scored: {count(self._unscored.total(), 'row')} in a language other than "
                f"{', '.join(sorted(self._languages))} ({found}). If that was guessed wrongly, "
                "pass --lang."
            )
