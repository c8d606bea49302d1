"""The story writer's weavers, one for each language, filled from the store as they need it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import combinations

from newsloom.records import ItemId, StoryId
from newsloom.store import ItemFilter, Store
from newsloom.stories.days import start_of_day
from newsloom.stories.sketch import Sketch, unpack_sketch
from newsloom.stories.weaver import Weaver
from newsloom.stories.workshop import Workshop

# So many teach a new weaver which terms are common, and are compared with every undated post.
_RECENT_ARTICLES = 20_000
# Older stories are found for an undated post by each pair among its rarest words.
_RAREST_WORDS = 4
_ARTICLES_PER_PAIR = 4
_ARTICLES_OF_A_COMMON_WORD = 500


def read_sketches(store: Store, ids: Collection[ItemId]) -> list[Sketch]:
    packed = store.attachments("sketch", ids)
    return [unpack_sketch(packed[item]) for item in ids]


class Weavers:
    def __init__(self, store: Store, workshop: Workshop) -> None:
        self._store = store
        self._workshop = workshop
        self._weavers: dict[str, Weaver] = {}

    def clear(self) -> None:
        """For whenever the store and the weavers may have come to differ."""
        self._weavers.clear()

    def for_articles(self, lang: str, sketches: Sequence[Sketch]) -> Weaver:
        """The language's weaver, holding every story that is near these items in time."""
        if lang not in self._weavers:
            self._weavers[lang] = self._new_weaver(lang)
        weaver = self._weavers[lang]
        for day in weaver.turn_to(sketches):
            since, until = start_of_day(day), start_of_day(day + 1)
            self._restore(weaver, self._store.stories_active(lang, since, until))
        return weaver

    def for_posts(self, lang: str, sketches: Sequence[Sketch]) -> Weaver:
        """An undated post may join a story of any time, but an archive may not fit in memory."""
        weaver = self.for_articles(lang, sketches)
        undated = [sketch for sketch in sketches if not sketch.dated]
        if undated and (recent := self._store.latest_articles(lang, _RECENT_ARTICLES)):
            (oldest,) = self._store.articles(recent[-1:])
            self._restore(weaver, self._store.stories_active(lang, oldest.time))
            if len(recent) == _RECENT_ARTICLES:
                self._restore(weaver, self._stories_sharing_words(lang, undated))
        return weaver

    def _stories_sharing_words(self, lang: str, posts: Sequence[Sketch]) -> list[StoryId]:
        where = ItemFilter(lang=lang)

        @cache
        def articles_with(word: str) -> int:
            return len(self._store.search("article", word, _ARTICLES_OF_A_COMMON_WORD, where=where))

        found: set[ItemId] = set()
        for post in posts:
            known = filter(articles_with, dict.fromkeys(post.title_lemmas))
            rarest = sorted(known, key=articles_with)[:_RAREST_WORDS]
            for pair in map(" ".join, combinations(rarest, 2)):
                found.update(self._store.search("article", pair, _ARTICLES_PER_PAIR, where=where))
        return [article.story for article in self._store.articles(found) if article.story]

    def _restore(self, weaver: Weaver, stories: Iterable[StoryId]) -> None:
        for story in stories:
            if story not in weaver.sizes:
                articles = self._store.members(story, "article")
                weaver.restore(story, read_sketches(self._store, articles))

    def _new_weaver(self, lang: str) -> Weaver:
        store, weaver = self._store, self._workshop.weaver(lang)
        for sketch in read_sketches(store, store.latest_articles(lang, _RECENT_ARTICLES)):
            weaver.rarity.observe(sketch)
        for correction in store.corrections(["applied"]):
            if correction.action in ("split", "move") and correction.story and correction.target:
                story, other = map(store.resolve, (correction.story, correction.target))
                if story and other:
                    weaver.keep_apart(story, other)
        return weaver
