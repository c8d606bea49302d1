"""A story's people, organisations and places, added up an article at a time."""

from collections.abc import Callable, Iterable

import msgspec

from newsloom.phrases.frequent import trim
from newsloom.phrases.names import Name, unite
from newsloom.records import Entity

_ENTITIES_SHOWN = 15
_NAMES_KEPT = 60
_MOST_WEIGHT_AN_ARTICLE = 3
# In a story of this size, a name that only one article has is an aside or the tagger's mistake.
_LARGE_STORY = 20


class EntityCounts(msgspec.Struct, array_like=True):
    names: dict[str, Name] = {}
    unseen: int = 0
    articles: int = 0

    def add(self, names: Iterable[Name], *, is_copy: bool = False) -> None:
        """A copy counts among the articles that mention a name, but makes it no more prominent."""
        self.articles += 1
        for name in names:
            if (known := self.names.get(name.key)) is None:
                known = self.names[name.key] = Name(0, self.unseen, name.key)
            weight = 0 if is_copy else min(name.weight, _MOST_WEIGHT_AN_ARTICLE) + name.in_title
            known.absorb(msgspec.structs.replace(name, weight=weight, articles=1))
            known.apart += tuple(key for key in name.apart if key not in known.apart)
        self.unseen = max(self.unseen, trim(self.names, _NAMES_KEPT))

    def entities(self, is_publisher: Callable[[str], bool] = lambda form: False) -> list[Entity]:
        """The most prominent, in order of the number of articles that mention them."""
        entities: list[Entity] = []
        for name in sorted(unite(self.names.values()), key=lambda name: -name.weight):
            form = name.form
            is_stray = name.articles == 1 and self.articles >= _LARGE_STORY
            if not is_stray and (name.in_title or not is_publisher(form)):
                entities.append(Entity(form, name.type, min(name.articles, self.articles)))
            if len(entities) == _ENTITIES_SHOWN:
                break
        return sorted(entities, key=lambda entity: -entity.articles)
