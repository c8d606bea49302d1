"""Waiting for the workers, and saying so when there are none."""

import logging
import threading
import time
from collections.abc import Callable

from newsloom.pipeline.appraiser import appraised_up_to
from newsloom.pipeline.cluster.broker import Broker, BrokerError
from newsloom.pipeline.duties import IDLE_SECONDS, repeat
from newsloom.pipeline.lease import holder_of
from newsloom.pipeline.queues import STATELESS, work_left
from newsloom.store import StoreError

_SECONDS_BETWEEN_CHECKS = 3
# Counting a large backlog is work for the store, so the wait between counts grows with it.
_REST_AFTER_COUNTING = 50
_LONGEST_REST_SECONDS = 2
_SECONDS_BETWEEN_WARNINGS = 60

_log = logging.getLogger(__name__)


def hindrance(broker: Broker) -> str | None:
    """Why work cannot be done now, in words for the user."""
    store = broker.store
    missing = {"stories"} if holder_of(store, "stories") is None else set()
    try:
        with broker.connect() as link:
            needed = (queue for queue in STATELESS if queue.waiting(store, 1))
            missing |= {queue.stage for queue in needed if not link.depth(queue.name).workers}
    except BrokerError as error:
        return str(error)
    if not missing:
        return None
    return f"No worker is there for {' or '.join(sorted(missing))}. Start `newsloom worker`."


def watch_workers(broker: Broker, stop: threading.Event) -> None:
    def check() -> None:
        if reason := hindrance(broker):
            _log.warning("%s", reason)
        stop.wait(_SECONDS_BETWEEN_WARNINGS)

    repeat("Watching the workers", check, stop)


def wait_for_workers(
    broker: Broker,
    on_progress: Callable[[int], None],
    on_hindrance: Callable[[str], None],
) -> None:
    """Return when nothing is pending, and all is appraised if some worker has that duty."""
    store = broker.store
    told, check_at, goal = None, time.monotonic() + _SECONDS_BETWEEN_CHECKS, None
    while True:
        began, reason, pause = time.monotonic(), told, IDLE_SECONDS
        try:
            if goal is None and (left := work_left(store)):
                rest = _REST_AFTER_COUNTING * (time.monotonic() - began)
                pause = max(pause, min(rest, _LONGEST_REST_SECONDS))
                on_progress(left)
                if began >= check_at:
                    reason, check_at = hindrance(broker), began + _SECONDS_BETWEEN_CHECKS
            else:
                goal = store.last_serial() if goal is None else goal
                if appraised_up_to(store) >= goal or holder_of(store, "appraisal") is None:
                    return
        except StoreError as error:
            reason = str(error)
        if reason and reason != told:
            on_hindrance(reason)
        told = reason
        time.sleep(pause)
