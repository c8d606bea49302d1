"""Working the batches that the broker delivers."""

import logging
import time
from collections.abc import Collection

from newsloom.pipeline.attempts import OUTAGES
from newsloom.pipeline.cluster.batches import unpack_batch
from newsloom.pipeline.cluster.broker import WRITER_QUEUE, Delivery, Link
from newsloom.pipeline.duties import IDLE_SECONDS
from newsloom.pipeline.queues import STATELESS
from newsloom.pipeline.stages import Stages

_SECONDS_AFTER_OUTAGE = 3
_SECONDS_WHILE_HOLDING = 0.02

_log = logging.getLogger(__name__)


class Consumer:
    """Holds one batch from each queue of the stages that it `serves`."""

    def __init__(self, stages: Stages, serves: Collection[str], link: Link) -> None:
        self._stages = stages
        self._link = link
        self._queues = {queue.name: queue for queue in STATELESS if queue.stage in serves}
        self._held: list[Delivery] = []
        self._paused_until = dict.fromkeys(self._queues, 0.0)
        link.depth(WRITER_QUEUE)
        link.listen(self._queues)

    def step(self, *, only_fresh: bool) -> None:
        """Work the oldest batch, fresh news first, or wait a moment for one."""
        wait = _SECONDS_WHILE_HOLDING if self._held else IDLE_SECONDS
        self._held += self._link.receive(0 if self._workable(only_fresh) else wait)
        if workable := self._workable(only_fresh):
            self._work(min(workable, key=lambda each: self._queues[each.queue].backlog))

    def _workable(self, only_fresh: bool) -> list[Delivery]:
        return [
            each
            for each in self._held
            if self._paused_until[each.queue] <= time.monotonic()
            and not (only_fresh and self._queues[each.queue].backlog)
        ]

    def _work(self, delivery: Delivery) -> None:
        try:
            self._stages.work(self._queues[delivery.queue], unpack_batch(delivery.message.body))
        except OUTAGES as error:
            # If the fault is this worker's alone, another gets the batch when it is overdue.
            if not self._paused_until[delivery.queue]:
                _log.warning("The queue %s waits: %s", delivery.queue, error)
            self._paused_until[delivery.queue] = time.monotonic() + _SECONDS_AFTER_OUTAGE
            return
        self._paused_until[delivery.queue] = 0
        self._held.remove(delivery)
        self._link.acknowledge(delivery)
        self._link.send(WRITER_QUEUE, b"")
