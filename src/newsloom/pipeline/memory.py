"""The story writer's memory: a weaver for each language, filled from the store as needed."""

from collections.abc import Collection, Sequence

from newsloom.records import ItemId
from newsloom.store import Store
from newsloom.stories.days import start_of_day
from newsloom.stories.sketch import Sketch, unpack_sketch
from newsloom.stories.weaver import Weaver
from newsloom.stories.workshop import Workshop

# How many of the latest articles a new weaver reads to learn which terms are common.
_WARM_UP_ARTICLES = 20_000


class Memory:
    def __init__(self, store: Store, workshop: Workshop) -> None:
        self._store = store
        self._workshop = workshop
        self._weavers: dict[str, Weaver] = {}

    def clear(self) -> None:
        """For whenever the store and the weavers may have come to differ."""
        self._weavers.clear()

    def sketches(self, ids: Collection[ItemId]) -> list[Sketch]:
        packed = self._store.attachments("sketch", ids)
        return [unpack_sketch(packed[item]) for item in ids]

    def weaver_for(self, lang: str, sketches: Sequence[Sketch], *, posts: bool = False) -> Weaver:
        """The language's weaver, holding every story that these items could join."""
        weaver = self._weavers.get(lang) or self._new_weaver(lang)
        missing = weaver.turn_to(sketches, posts=posts)
        if None in missing and weaver.sizes:
            # The index favours what came last, so the archive must go in before the live stories.
            weaver = self._new_weaver(lang)
            weaver.turn_to(sketches, posts=posts)
        self._weavers[lang] = weaver
        for day in missing:
            span = None if day is None else (start_of_day(day), start_of_day(day + 1))
            for story in self._store.stories_active(lang, span):
                if story not in weaver.sizes:
                    weaver.restore(story, self.sketches(self._store.members(story, "article")))
        return weaver

    def _new_weaver(self, lang: str) -> Weaver:
        weaver = self._workshop.weaver(lang)
        for sketch in self.sketches(self._store.latest_articles(lang, _WARM_UP_ARTICLES)):
            weaver.rarity.observe(sketch)
        for correction in self._store.corrections(["applied"]):
            if correction.action in ("split", "move") and correction.story and correction.target:
                story, other = map(self._store.resolve, (correction.story, correction.target))
                if story and other:
                    weaver.keep_apart(story, other)
        return weaver
