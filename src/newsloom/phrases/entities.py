"""A story's people, organisations and places, added up an article at a time."""

from collections.abc import Callable, Iterable

import msgspec

from newsloom.phrases.frequent import TermCounts, trim
from newsloom.phrases.keys import terms_of
from newsloom.phrases.names import Name, unite
from newsloom.records import Entity
from newsloom.text.words import is_proper_name

_ENTITIES_SHOWN = 15
_NAMES_KEPT = 60
_MOST_WEIGHT_AN_ARTICLE = 3
# In a story of this size, a name that only one article has is an aside or the tagger's mistake.
_LARGE_STORY = 20
# A name is a common word when so many headlines have it in lower case, for each article with it.
_AS_COMMON_WORD = 0.5


class _CommonWords(TermCounts):
    KEPT = 100


class EntityCounts(msgspec.Struct, array_like=True):
    """`common_words` counts the headlines that have each word in lower case."""

    names: dict[str, Name] = {}
    unseen: int = 0
    articles: int = 0
    common_words: _CommonWords = msgspec.field(default_factory=_CommonWords)

    def add(self, names: Iterable[Name], *, is_copy: bool = False) -> None:
        """A copy counts among the articles that mention a name, but makes it no more prominent."""
        self.articles += 1
        for name in names:
            if (known := self.names.get(name.key)) is None:
                known = self.names[name.key] = Name(0, self.unseen, name.key)
            weight = 0 if is_copy else min(name.weight, _MOST_WEIGHT_AN_ARTICLE) + name.in_title
            known.absorb(msgspec.structs.replace(name, weight=weight, articles=1))
            known.title = known.title or name.title
            known.apart += tuple(key for key in name.apart if key not in known.apart)
        self.unseen = max(self.unseen, trim(self.names, _NAMES_KEPT))

    def add_headline(self, headline: str, lang: str) -> None:
        # A hashtag is often in lower case though it is a name.
        plain = [word for word in headline.split() if word.islower() and word[0].isalpha()]
        self.common_words.add(terms_of(" ".join(plain), lang))

    def entities(
        self, lang: str, is_publisher: Callable[[str], bool] = lambda form: False
    ) -> list[Entity]:
        """The most prominent, in order of the number of articles that mention them."""
        entities: list[Entity] = []
        names = [name for name in self.names.values() if not self._is_common(name, lang)]
        for name in sorted(unite(names), key=lambda name: -name.weight):
            form = name.form
            is_stray = name.articles == 1 and self.articles >= _LARGE_STORY
            if not is_stray and (name.in_title or not is_publisher(form)):
                entities.append(Entity(form, name.type, min(name.articles, self.articles)))
            if len(entities) == _ENTITIES_SHOWN:
                break
        return sorted(entities, key=lambda entity: -entity.articles)

    def _is_common(self, name: Name, lang: str) -> bool:
        """Whether other headlines show that its capitals come from Title Case or a line's start."""
        is_sure = name.certain if " " in name.key else is_proper_name(name.form, lang)
        if is_sure:
            return False
        in_lower_case = map(self.common_words.weight, terms_of(name.key, lang))
        return max(in_lower_case, default=0) >= _AS_COMMON_WORD * name.articles
