"""The embedded runner: every stage in one process, with the store's pending set as the queue."""

import logging
import math
import threading
import time
from collections.abc import Callable

from newsloom.phrases import PhraseReader
from newsloom.pipeline.appraisal_duty import AppraisalDuty
from newsloom.pipeline.duties import IDLE_SECONDS, keep_at
from newsloom.pipeline.lease import Tenure
from newsloom.pipeline.line import Line
from newsloom.pipeline.queues import LANES, LARGEST_BATCH, STATELESS, Queue, first_batch, work_left
from newsloom.pipeline.stages import Stages
from newsloom.pipeline.story_duty import StoryDuty
from newsloom.sentiment.scorer import ScorerDownError
from newsloom.service.client import open_scorer
from newsloom.settings import Settings
from newsloom.store import LeaseLostError, Store
from newsloom.stories.workshop import Workshop

_SECONDS_BETWEEN_COUNTS = 1
_SECONDS_WITHOUT_SCORER = 5

_log = logging.getLogger(__name__)


class Runner:
    """Works while it holds the lease, and waits for whoever does while it does not."""

    def __init__(self, store: Store, settings: Settings) -> None:
        workshop, reader = Workshop(settings), PhraseReader(settings)
        scorer = open_scorer(settings.sentiment)
        self.appraisal = AppraisalDuty(store, scorer, settings)
        self._store = store
        self._stages = Stages(store, workshop.sketcher, reader, scorer)
        # Whatever the writer waits for is this runner's own next step, so no wait needs an end.
        self._stories = StoryDuty(store, workshop, reader, Line(store, patience=math.inf))
        self._tenure = Tenure(store, "stories")
        self._ask_scorer_at = 0.0
        self._is_live = False

    def drain(self, on_progress: Callable[[int], None] = lambda pending: None) -> None:
        """Return when nothing is pending, whichever process has done the work."""
        try:
            while left := work_left(self._store):
                on_progress(left)
                if not self._step_if_holding():
                    time.sleep(IDLE_SECONDS)
                # Counting a large backlog takes as long as a batch, so it is not done for each.
                count_at = time.monotonic() + _SECONDS_BETWEEN_COUNTS
                while time.monotonic() < count_at and self._step_if_holding():
                    pass
        finally:
            self._tenure.release()
        self.appraisal.finish()

    def run(self, stop: threading.Event) -> None:
        self._is_live = True
        keep_at("Analysis", self._tenure, self._step, stop)

    def _step_if_holding(self) -> bool:
        try:
            return (token := self._tenure.acquire()) is not None and self._step(token)
        except LeaseLostError:
            self._tenure.release()
            return False

    def _step(self, token: int) -> bool:
        """One batch, the most urgent that there is, so that fresh news waits for no more."""
        stories = self._stories
        is_busy = stories.correct(token) or any(
            stories.weave(token, backlog)
            or any(self._work(queue) for queue in STATELESS if queue.backlog == backlog)
            for backlog in LANES
        )
        return stories.aggregate(is_busy=is_busy) or is_busy

    def _work(self, queue: Queue) -> bool:
        """While the sentiment service is down its posts wait, and everything else goes on."""
        if queue.stage == "sentiment" and time.monotonic() < self._ask_scorer_at:
            return False
        if ids := queue.waiting(self._store, LARGEST_BATCH):
            # Short batches keep fresh news from waiting, but long ones keep both cores busier.
            if self._is_live or queue.kind == "post":
                ids = list(first_batch(self._store, queue.kind, ids))
            try:
                self._stages.work(queue, ids)
            except ScorerDownError as error:
                _log.warning("%s Posts wait for it.", error)
                self._ask_scorer_at = time.monotonic() + _SECONDS_WITHOUT_SCORER
        return bool(ids)
