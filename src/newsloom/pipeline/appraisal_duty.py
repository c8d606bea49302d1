"""What the holder of the `appraisal` lease does under either runner."""

import logging
import threading
import time
from functools import lru_cache

from newsloom.pipeline.appraiser import Appraiser, appraised_up_to
from newsloom.pipeline.duties import IDLE_SECONDS, keep_at
from newsloom.pipeline.lease import Tenure
from newsloom.pipeline.moods import DeskMoods
from newsloom.sentiment.scorer import Scorer, ScorerDownError
from newsloom.settings import Settings
from newsloom.store import LeaseLostError, Store

_SECONDS_WITHOUT_SCORER = 5

_log = logging.getLogger(__name__)


class AppraisalDuty:
    def __init__(self, store: Store, scorer: Scorer, settings: Settings) -> None:
        self._store = store
        self._tenure = Tenure(store, "appraisal")

        @lru_cache(1)
        def appraiser(token: int) -> Appraiser:
            fenced = store.fenced("appraisal", token)
            return Appraiser(fenced, scorer, DeskMoods(fenced, settings))

        self._appraiser = appraiser

    def run(self, stop: threading.Event) -> None:
        """For a thread of its own, so that fresh news never waits for a story's stances."""
        keep_at("Appraisal", self._tenure, self._step, stop)

    def finish(self) -> None:
        """Return when the stories saved so far are appraised, whichever process has done it."""
        goal = self._store.last_serial()
        try:
            while appraised_up_to(self._store) < goal:
                try:
                    if (token := self._tenure.acquire()) is None or not self._step(token):
                        time.sleep(IDLE_SECONDS)
                except LeaseLostError:
                    self._tenure.release()
                except ScorerDownError as error:
                    _log.warning("%s Stances wait for it.", error)
                    time.sleep(_SECONDS_WITHOUT_SCORER)
        finally:
            self._tenure.release()

    def _step(self, token: int) -> bool:
        return self._appraiser(token).step()
