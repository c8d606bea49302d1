"""Stories in memory, with no store."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from newsloom.records import Article, Placement, Post, StoryId
from newsloom.settings import Settings
from newsloom.stories.sketch import by_language
from newsloom.stories.weaver import BATCH_SIZE, Weaver, Weaving
from newsloom.stories.workshop import Workshop


class Loom:
    """Weaves articles into stories as they are added.

    With no store to load from, it cannot reach back: an article that is added long after others
    of its date founds a story of its own.
    """

    def __init__(self, settings: Settings | None = None) -> None:
        self._workshop = Workshop(settings or Settings())
        self._weavers: dict[str, Weaver] = {}
        self._articles: dict[str, Article] = {}
        self._history = Weaving()

    def add(
        self, articles: Iterable[Article], on_progress: Callable[[int], None] = lambda done: None
    ) -> None:
        """Place the articles that are new, in order of publication."""
        new = {article.id: article for article in articles if article.id not in self._articles}
        ordered = sorted(new.values(), key=lambda article: article.time)
        for start in range(0, len(ordered), BATCH_SIZE):
            sketches = self._workshop.sketcher.sketch(ordered[start : start + BATCH_SIZE])
            for lang, group in by_language(sketches).items():
                weaver = self._weaver(lang)
                weaver.turn_to(group)
                weaving = weaver.weave(group)
                self._history.merges |= weaving.merges
                for item, placement in weaving.placements.items():
                    self._articles[item] = replace(
                        new[item], lang=lang, placement=placement, copy_of=placement.original
                    )
            on_progress(start + len(sketches))

    def stories(self) -> dict[StoryId, list[Article]]:
        """Each story's articles with their placements, the largest story first."""
        stories = defaultdict(list)
        for article in self._articles.values():
            assert article.placement
            story = self._history.survivor(article.placement.story)
            stories[story].append(
                replace(article, placement=replace(article.placement, story=story))
            )
        return dict(sorted(stories.items(), key=lambda entry: -len(entry[1])))

    def link(self, posts: Sequence[Post]) -> list[Placement | None]:
        """The live story that each post's words are about, if any."""
        sketches = self._workshop.sketcher.sketch(posts)
        return [self._weaver(sketch.lang).link(sketch) for sketch in sketches]

    def _weaver(self, lang: str) -> Weaver:
        if lang not in self._weavers:
            self._weavers[lang] = self._workshop.weaver(lang)
        return self._weavers[lang]
