"""The embedded runner: every stage in one process, with the store's pending set as the queue."""

import logging
import math
import threading
import time
from collections.abc import Callable
from functools import partial

from newsloom.phrases import PhraseReader
from newsloom.pipeline.appraiser import appraisal_duty, appraised_up_to
from newsloom.pipeline.duties import IDLE_SECONDS, DutyLoop, Step
from newsloom.pipeline.queues import (
    FULL_ARTICLES,
    LANES,
    LARGEST_BATCH,
    STATELESS,
    Queue,
    first_batch,
    work_left,
)
from newsloom.pipeline.stages import Stages
from newsloom.pipeline.story_duty import StoryDuty
from newsloom.sentiment.scorer import ScorerDownError
from newsloom.service.client import open_scorer
from newsloom.settings import Settings
from newsloom.store import Store
from newsloom.stories.workshop import Workshop

_SECONDS_BETWEEN_COUNTS = 1
_SECONDS_WITHOUT_SCORER = 5

_log = logging.getLogger(__name__)


class Runner:
    """Works while it holds the lease, and waits for whoever does while it does not."""

    def __init__(self, store: Store, settings: Settings) -> None:
        scorer = open_scorer(settings.sentiment)
        self.appraisal = appraisal_duty(store, scorer, settings)
        self._store = store
        self._workshop, self._reader = Workshop(settings), PhraseReader(settings)
        self._stages = Stages(store, self._workshop.sketcher, self._reader, scorer)
        self._ask_scorer_at = 0.0

    def run(self, stop: threading.Event) -> None:
        """In short batches, so that fresh news does not wait long."""
        self._duty(FULL_ARTICLES).run(stop, IDLE_SECONDS)

    def drain(self, on_progress: Callable[[int], None] = lambda pending: None) -> None:
        """Return when all is analysed and appraised, whichever process has done the work."""
        # Long batches keep the cores busier.
        duty = self._duty(LARGEST_BATCH)
        try:
            while left := work_left(self._store):
                on_progress(left)
                if not duty.step():
                    time.sleep(IDLE_SECONDS)
                # Counting a large backlog takes as long as a batch, so it is not done for each.
                count_at = time.monotonic() + _SECONDS_BETWEEN_COUNTS
                while time.monotonic() < count_at and duty.step():
                    pass
        finally:
            duty.tenure.release()
        self._finish_appraisal()

    def _finish_appraisal(self) -> None:
        goal = self._store.last_serial()
        try:
            while appraised_up_to(self._store) < goal:
                try:
                    if not self.appraisal.step():
                        time.sleep(IDLE_SECONDS)
                except ScorerDownError as error:
                    _log.warning("%s Stances wait for it.", error)
                    time.sleep(_SECONDS_WITHOUT_SCORER)
        finally:
            self.appraisal.tenure.release()

    def _duty(self, full_articles: int) -> DutyLoop:
        def begin(token: int) -> Step:
            # Whatever the writer waits for is this runner's own next step, so no wait needs an end.
            stories = StoryDuty(self._store, self._workshop, self._reader, token, math.inf)
            return partial(self._step, stories, full_articles)

        return DutyLoop(self._store, "stories", begin)

    def _step(self, stories: StoryDuty, full_articles: int) -> bool:
        """One batch, the most urgent that there is, so that fresh news waits for no more."""
        is_busy = stories.correct() or any(
            stories.weave(backlog)
            or any(self._work(q, full_articles) for q in STATELESS if q.backlog == backlog)
            for backlog in LANES
        )
        return stories.aggregate(is_busy=is_busy) or is_busy

    def _work(self, queue: Queue, full_articles: int) -> bool:
        """While the sentiment service is down its posts wait, and everything else goes on."""
        if queue.stage == "sentiment" and time.monotonic() < self._ask_scorer_at:
            return False
        if ids := queue.waiting(self._store, LARGEST_BATCH):
            try:
                self._stages.work(queue, first_batch(self._store, queue.kind, ids, full_articles))
            except ScorerDownError as error:
                _log.warning("%s Posts wait for it.", error)
                self._ask_scorer_at = time.monotonic() + _SECONDS_WITHOUT_SCORER
        return bool(ids)
