"""What the holder of the `stories` lease does under either runner: correct, weave, aggregate."""

from newsloom.phrases import PhraseReader
from newsloom.pipeline.aggregator import Aggregator
from newsloom.pipeline.attempts import Attempts
from newsloom.pipeline.ordering import StoryBatches
from newsloom.pipeline.pace import Pace
from newsloom.pipeline.writer import StoryWriter
from newsloom.store import Store
from newsloom.stories.workshop import Workshop


class StoryDuty:
    """Lives as long as the lease with this `token`. Each method says if it found work."""

    def __init__(
        self, store: Store, workshop: Workshop, reader: PhraseReader, token: int, patience: float
    ) -> None:
        self._store = store
        self._batches = StoryBatches(store, patience)
        self._writer = StoryWriter(store, workshop, token)
        self._aggregator = Aggregator(store, reader)
        self._pace = Pace()

    def correct(self) -> bool:
        return self._writer.apply_corrections() > 0

    def weave(self, backlog: bool) -> bool:
        """A batch of articles, or else one of posts."""
        if ids := self._batches.next("article", backlog):
            Attempts(self._store, "article", "stories", self._writer.place_articles).run(ids)
        elif ids := self._batches.next("post", backlog):
            Attempts(self._store, "post", "stories", self._writer.link_posts).run(ids)
        return bool(ids)

    def aggregate(self, *, is_busy: bool) -> bool:
        """While items are moving, only the stories with fresh news are kept up to date at once."""
        if is_busy and not self._pace.is_rested:
            return self._aggregator.catch_up(only_urgent=True) > 0
        with self._pace.working():
            return self._aggregator.catch_up() > 0
