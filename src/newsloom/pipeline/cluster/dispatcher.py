"""Feeding the broker's queues from the store's pending set, which is their outbox.

A queue is kept only a few batches long. So a backlog stays in the store, in order of publication,
and little has to be sent again when the broker loses what it had.
"""

import logging
import time

from newsloom.pipeline.cluster.batches import pack_batch
from newsloom.pipeline.cluster.broker import Link
from newsloom.pipeline.queues import LARGEST_BATCH, STATELESS, Queue, first_batch
from newsloom.records import ItemId
from newsloom.store import Store

_SECONDS_UNTIL_OVERDUE = 10
_ITEMS_AT_ONCE = 2 * LARGEST_BATCH

_log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, store: Store, link: Link) -> None:
        self._store = store
        self._link = link
        self._sent_at: dict[Queue, dict[ItemId, float]] = {}

    def step(self) -> bool:
        """False if nothing was sent."""
        if not self._store.has_waiting_items():
            self._sent_at.clear()
            return False
        return sum(map(self._top_up, STATELESS)) > 0

    def _top_up(self, queue: Queue) -> bool:
        sent, now = self._sent_at.get(queue, {}), time.monotonic()
        waiting = queue.waiting(self._store, len(sent) + _ITEMS_AT_ONCE)
        sent = self._sent_at[queue] = {item: sent[item] for item in waiting if item in sent}
        overdue = [item for item, at in sent.items() if now - at > _SECONDS_UNTIL_OVERDUE]
        due = overdue or [item for item in waiting if item not in sent]
        if not due:
            return False
        ready, workers = self._link.depth(queue.name)
        # Only an empty queue shows that what is overdue is not still waiting in it.
        if ready > workers or (overdue and ready):
            return False
        if overdue:
            _log.info("%d overdue items are sent to %s again.", len(overdue), queue.name)
        for _ in range(workers + 1 - ready):
            if batch := first_batch(self._store, queue.kind, due):
                self._link.send(queue.name, pack_batch(batch))
                sent |= dict.fromkeys(batch, now)
                due = due[len(batch) :]
        return True
