"""What the holder of the `stories` lease does under either runner: correct, weave, aggregate."""

from functools import lru_cache

from newsloom.phrases import PhraseReader
from newsloom.pipeline.aggregator import Aggregator
from newsloom.pipeline.attempts import Attempts
from newsloom.pipeline.line import Line
from newsloom.pipeline.pace import Pace
from newsloom.pipeline.writer import StoryWriter
from newsloom.store import Store
from newsloom.stories.workshop import Workshop


class StoryDuty:
    """Each method says if it found work."""

    def __init__(self, store: Store, workshop: Workshop, reader: PhraseReader, line: Line) -> None:
        self._store = store
        self._line = line
        self._writer = lru_cache(1)(lambda token: StoryWriter(store, workshop, token))
        self._aggregator = Aggregator(store, reader)
        self._pace = Pace()

    def correct(self, token: int) -> bool:
        return self._writer(token).apply_corrections() > 0

    def weave(self, token: int, backlog: bool) -> bool:
        """A batch of articles, or else one of posts."""
        writer = self._writer(token)
        if ids := self._line.next_batch("article", backlog):
            Attempts(self._store, "article", "stories", writer.place_articles).run(ids)
        elif ids := self._line.next_batch("post", backlog):
            Attempts(self._store, "post", "stories", writer.link_posts).run(ids)
        return bool(ids)

    def aggregate(self, *, is_busy: bool) -> bool:
        """While items are moving, only the stories with fresh news are kept up to date at once."""
        if is_busy and not self._pace.is_rested:
            return self._aggregator.catch_up(only_urgent=True) > 0
        with self._pace.working():
            return self._aggregator.catch_up() > 0
