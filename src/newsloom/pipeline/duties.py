"""Running a job through outages, and a duty that only the holder of its lease may do."""

import logging
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from newsloom.errors import NewsloomError
from newsloom.pipeline.lease import Tenure
from newsloom.store import Duty, LeaseLostError, Store

# Runs in a thread of its own until the event is set.
Job: TypeAlias = Callable[[threading.Event], None]
# Does a little work, and says if it found any.
Step: TypeAlias = Callable[[], bool]

IDLE_SECONDS = 0.2
# Each look for work is a few queries, so a duty that is in no hurry looks less often.
DUTY_IDLE_SECONDS = 0.5
_FIRST_PAUSE_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 10
# An error after so long without one gets the first pause again.
_SECONDS_TO_RECOVER = 20

_log = logging.getLogger(__name__)


def repeat(name: str, action: Callable[[], object], stop: threading.Event) -> None:
    """Until told to stop. After an error it pauses, and for longer if that comes again."""
    pause, resumed = _FIRST_PAUSE_SECONDS, time.monotonic()
    while not stop.is_set():
        try:
            action()
        except Exception as error:
            is_bug = not isinstance(error, NewsloomError)
            _log.error("%s is paused: %s", name, error, exc_info=is_bug)
            if time.monotonic() - resumed > _SECONDS_TO_RECOVER:
                pause = _FIRST_PAUSE_SECONDS
            stop.wait(pause)
            pause, resumed = min(2 * pause, _LONGEST_PAUSE_SECONDS), time.monotonic()


class DutyLoop:
    """Takes a duty's steps while this process holds its lease, and stands by while it does not.

    `begin` is given the token of each new lease and returns the step. So nothing that the step
    remembers outlives a time in which another process may have done the duty.
    """

    def __init__(self, store: Store, duty: Duty, begin: Callable[[int], Step]) -> None:
        self.tenure = Tenure(store, duty)
        self._name = f"The {duty} duty"
        self._step_for = lru_cache(1)(begin)

    def step(self) -> bool:
        try:
            return (token := self.tenure.acquire()) is not None and self._step_for(token)()
        except LeaseLostError:
            self.tenure.release()
            return False
        except Exception:
            # A standby may have what this process lacks, such as disk space or a model.
            self.tenure.release()
            raise

    def run(
        self,
        stop: threading.Event,
        idle_seconds: float = DUTY_IDLE_SECONDS,
        wake: threading.Event | None = None,
    ) -> None:
        """After a step that found no work it waits `idle_seconds`, or until `wake` is set."""

        def step_or_wait() -> None:
            if not self.step():
                (wake if wake and self.tenure.is_held else stop).wait(idle_seconds)

        repeat(self._name, step_or_wait, stop)
        self.tenure.release()
