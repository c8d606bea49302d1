"""A story's phrases, added up an article at a time."""

from collections import Counter
from collections.abc import Callable, Iterable

import msgspec

from newsloom.phrases.frequent import Counted, trim
from newsloom.phrases.keys import FullText, key_of
from newsloom.phrases.selection import select_phrases
from newsloom.phrases.tags import Phrase
from newsloom.records import Article

PHRASES_SHOWN = 10

_PHRASES_KEPT = 160
_FORMS_KEPT = 6
# What several articles mention once comes before what one article repeats.
_AGREEMENT = 0.5
# A phrase gains a little from words that the story's other phrases have too.
_CENTRALITY = 0.2


class _Count(Counted):
    """`articles` have it among their own phrases, and `echoes` only somewhere in their text."""

    articles: int = 0
    echoes: int = 0
    in_title: bool = False
    forms: dict[str, int] = msgspec.field(default_factory=dict)

    @property
    def form(self) -> str:
        return max(self.forms, key=self.forms.__getitem__)

    @property
    def support(self) -> float:
        weight_an_article = self.weight / self.articles
        return float(weight_an_article * (self.articles + self.echoes) * self.articles**_AGREEMENT)


class PhraseCounts(msgspec.Struct, array_like=True):
    counts: dict[str, _Count] = {}
    unseen: int = 0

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

    def echo(self, article: Article, own: Iterable[Phrase]) -> None:
        """Credit the phrases of earlier articles that this one has beyond its `own`."""
        if self.counts:
            text = FullText(article)
            for key in self.counts.keys() - {key_of(p.form, article.lang or "") for p in own}:
                self.counts[key].echoes += text.count(key) > 0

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
        word_weights: Counter[str] = Counter()
        for key, count in self.counts.items():
            for word in key.split():
                word_weights[word] += count.weight
        scores = {}
        for key, count in self.counts.items():
            words = key.split()
            centrality = sum(map(word_weights.__getitem__, words)) / len(words)
            scores[key] = count.support * centrality**_CENTRALITY * distinctness(key)

        def is_welcome(key: str) -> bool:
            return self.counts[key].in_title or not is_publisher(self.counts[key].form)

        return [self.counts[key].form for key in select_phrases(scores, PHRASES_SHOWN, is_welcome)]
