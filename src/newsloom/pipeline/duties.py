"""Keeping at a job through outages, and at one that only the holder of a lease may do."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeAlias

from newsloom.errors import NewsloomError
from newsloom.pipeline.lease import Tenure
from newsloom.store import LeaseLostError

# Runs in a thread of its own until the event is set.
Job: TypeAlias = Callable[[threading.Event], None]

IDLE_SECONDS = 0.2
_STANDBY_SECONDS = 0.5
_FIRST_PAUSE_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 10
_SECONDS_TO_FORGIVE = 20

_log = logging.getLogger(__name__)


def persist(name: str, step: Callable[[], object], stop: threading.Event) -> None:
    """Take steps until told to stop. After an error pause, and for longer if it comes again."""
    pause, resumed = _FIRST_PAUSE_SECONDS, time.monotonic()
    while not stop.is_set():
        try:
            step()
        except Exception as error:
            is_fault = not isinstance(error, NewsloomError)
            _log.error("%s is paused: %s", name, error, exc_info=is_fault)
            if time.monotonic() - resumed > _SECONDS_TO_FORGIVE:
                pause = _FIRST_PAUSE_SECONDS
            stop.wait(pause)
            pause, resumed = min(2 * pause, _LONGEST_PAUSE_SECONDS), time.monotonic()


def keep_at(
    name: str,
    tenure: Tenure,
    step: Callable[[int], bool],
    stop: threading.Event,
    rest: Callable[[float], object] | None = None,
) -> None:
    """Take steps while holding the lease. A step is given the token, and says if it found work.

    After an error, such as a full disk, the lease is left to a standby for a while.
    """

    def take_step() -> None:
        try:
            if (token := tenure.acquire()) is None:
                stop.wait(_STANDBY_SECONDS)
            elif not step(token):
                (rest or stop.wait)(IDLE_SECONDS)
        except LeaseLostError:
            tenure.release()
        except Exception:
            tenure.release()
            raise

    persist(name, take_step, stop)
    tenure.release()
