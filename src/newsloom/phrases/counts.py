"""A story's phrases, added up an article at a time."""

from collections.abc import Callable, Iterable
from math import pow, prod

import msgspec

from newsloom.phrases.frequent import Counted, TermCounts, trim
from newsloom.phrases.keys import key_of, searched_text, terms_of
from newsloom.phrases.selection import select_phrases
from newsloom.phrases.tags import Phrase
from newsloom.records import Article

PHRASES_SHOWN = 10

_PHRASES_KEPT = 160
_FORMS_KEPT = 6


class _Count(Counted):
    articles: int = 0
    in_title: bool = False
    forms: dict[str, int] = msgspec.field(default_factory=dict)

    @property
    def form(self) -> str:
        return max(self.forms, key=self.forms.__getitem__)


class PhraseCounts(msgspec.Struct, array_like=True):
    """`words` counts the articles that have each word, in the lead or beyond it."""

    counts: dict[str, _Count] = {}
    unseen: int = 0
    words: TermCounts = msgspec.field(default_factory=TermCounts)

    def add(self, phrases: Iterable[Phrase], lang: str) -> None:
        for phrase in phrases:
            if not (key := key_of(phrase.form, lang)):
                continue
            if (count := self.counts.get(key)) is None:
                count = self.counts[key] = _Count(0, self.unseen)
            count.weight += phrase.weight
            count.articles += 1
            count.in_title |= phrase.in_title
            if phrase.form in count.forms or len(count.forms) < _FORMS_KEPT:
                count.forms[phrase.form] = count.forms.get(phrase.form, 0) + phrase.votes
        self.unseen = max(self.unseen, trim(self.counts, _PHRASES_KEPT))

    def add_words(self, article: Article) -> None:
        self.words.add(terms_of(searched_text(article), article.lang or ""))

    def leading_keys(self, count: int) -> list[str]:
        return sorted(self.counts, key=lambda key: -self.counts[key].weight)[:count]

    def commonest(self) -> list[str]:
        """The paper's ten."""
        return [self.counts[key].form for key in self.leading_keys(PHRASES_SHOWN)]

    def most_telling(
        self,
        distinctness: Callable[[str], float] = lambda key: 1,
        is_publisher: Callable[[str], bool] = lambda form: False,
    ) -> list[str]:
        """Ten that do not repeat each other. A publisher is among them only if it is the news."""
        scores = {
            key: count.weight * self._salience(key) * distinctness(key)
            for key, count in self.counts.items()
        }

        def is_welcome(key: str) -> bool:
            return self.counts[key].in_title or not is_publisher(self.counts[key].form)

        return [self.counts[key].form for key in select_phrases(scores, PHRASES_SHOWN, is_welcome)]

    def _salience(self, key: str) -> float:
        """How many articles have each of its words, on average (after Shapira et al. 2021).

        The mean is geometric, or the story's main word would lift any phrase that it stands in.
        """
        words, least = key.split(), self.counts[key].articles
        articles = prod([max(self.words.weight(word), least) for word in words])
        return pow(articles, 1 / len(words))
