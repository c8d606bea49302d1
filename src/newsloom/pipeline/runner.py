"""The embedded runner: every stage in one process, with the store's pending set as the queue."""

import logging
import threading
import time
from collections.abc import Callable, Sequence

from newsloom.errors import NewsloomError
from newsloom.phrases import PhraseReader
from newsloom.pipeline.aggregator import Aggregator
from newsloom.pipeline.faults import OUTAGES
from newsloom.pipeline.lease import Tenure
from newsloom.pipeline.stages import Stages
from newsloom.pipeline.writer import StoryWriter
from newsloom.records import ItemId, Kind
from newsloom.settings import Settings
from newsloom.store import LeaseLostError, Stage, Store
from newsloom.stories.weaver import BATCH_SIZE
from newsloom.stories.workshop import Workshop

_IDLE_SECONDS = 0.2
_SECONDS_BETWEEN_COUNTS = 1
_SECONDS_AFTER_ERROR = 30
# While items are waiting, a busy story changes with every batch, so the aggregator rests for this
# many times as long as it worked. Fresh news does not wait for that.
_AGGREGATOR_REST = 15

_log = logging.getLogger(__name__)


class Runner:
    """Works while it holds the lease, and waits for whoever does while it does not."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._workshop = Workshop(settings)
        reader = PhraseReader(settings)
        self._stages = Stages(store, self._workshop.sketcher, reader)
        self._aggregator = Aggregator(store, reader)
        self._tenure = Tenure(store)
        self._writer: StoryWriter | None = None
        self._aggregate_at = 0.0

    def drain(self, on_progress: Callable[[int], None] = lambda pending: None) -> None:
        """Return when nothing is pending, whichever process has done the work."""
        try:
            while (pending := self._store.pending()) or self._has_corrections():
                on_progress(pending)
                if not self._step():
                    time.sleep(_IDLE_SECONDS)
                # Counting a large backlog takes as long as a batch, so it is not done for each.
                count_at = time.monotonic() + _SECONDS_BETWEEN_COUNTS
                while time.monotonic() < count_at and self._step():
                    pass
        finally:
            self._tenure.release()

    def run(self, stop: threading.Event) -> None:
        """Work until told to stop. After an error, such as a full disk, wait and try again."""
        while not stop.is_set():
            try:
                if not self._step():
                    stop.wait(_IDLE_SECONDS)
            except Exception as error:
                is_fault = not isinstance(error, NewsloomError)
                _log.error("Analysis is paused: %s", error, exc_info=is_fault)
                self._tenure.release()
                stop.wait(_SECONDS_AFTER_ERROR)
        self._tenure.release()

    def _has_corrections(self) -> bool:
        return bool(self._store.corrections(["waiting", "undoing"]))

    def _step(self) -> bool:
        """One batch of each stage. False if there was nothing that this process could do."""
        token = self._tenure.acquire()
        if token is None:
            return False
        if self._writer is None or self._writer.token != token:
            self._writer = StoryWriter(self._store, self._workshop, token)
        try:
            busy = self._advance_items(self._writer)
        except LeaseLostError:
            self._tenure.release()
            return False
        if busy and time.monotonic() < self._aggregate_at:
            self._aggregator.catch_up(only_urgent=True)
            return True
        began = time.monotonic()
        busy |= self._aggregator.catch_up() > 0
        self._aggregate_at = time.monotonic() + _AGGREGATOR_REST * (time.monotonic() - began)
        return busy

    def _advance_items(self, writer: StoryWriter) -> bool:
        stages = self._stages
        busy = writer.apply_corrections() > 0
        busy |= self._work("article", "sketch", stages.sketch_articles)
        busy |= self._work("article", "phrases", stages.tag_articles)
        busy |= self._work("article", "stories", writer.place_articles)
        # A post waits for the articles that are on their way, one of which may be its story.
        if not busy:
            busy |= self._work("post", "sketch", stages.sketch_posts)
            busy |= self._work("post", "stories", writer.link_posts)
            busy |= self._work("post", "sentiment", stages.judge_posts)
        return busy

    def _work(self, kind: Kind, stage: Stage, work: Callable[[Sequence[ItemId]], None]) -> bool:
        """Work a batch. If it fails, halve it until the item at fault is found and set aside."""
        size = BATCH_SIZE
        while ids := self._store.waiting(kind, stage, size):
            try:
                work(ids)
            except OUTAGES:
                raise
            except Exception as error:
                size = len(ids) // 2
                if size:
                    continue
                _log.warning("The %s %s failed at the %s stage: %r", kind, ids[0], stage, error)
                self._store.fail(ids[0], repr(error))
            return True
        return False
