"""Choosing the story writer's next batch.

Items are woven in order of publication and in whole batches, however the earlier stages overtake
each other. Fresh news and the backlog are two lanes, and neither waits for the other.
"""

import time
from collections.abc import Sequence
from itertools import takewhile

from newsloom.pipeline.queues import ROUTES, Queue
from newsloom.records import ItemId, Kind
from newsloom.store import Stage, Store
from newsloom.stories.weaver import BATCH_SIZE


class StoryBatches:
    """Fresh news may never stop coming, so it waits for later items only `patience` seconds."""

    def __init__(self, store: Store, patience: float) -> None:
        self._store = store
        self._patience = patience
        self._held_since: dict[Queue, float] = {}

    def next(self, kind: Kind, backlog: bool) -> list[ItemId]:
        queue, now = Queue(kind, "stories", backlog), time.monotonic()
        batch = []
        if queue.waiting(self._store, 1):
            waited = now - self._held_since.setdefault(queue, now)
            batch = self._ready(queue, is_patient=backlog or waited < self._patience)
            if len(batch) in (0, BATCH_SIZE):
                return batch
        self._held_since.pop(queue, None)
        return batch

    def _ready(self, queue: Queue, *, is_patient: bool) -> list[ItemId]:
        kind, _, backlog = queue
        # A post waits for the articles that are on their way, one of which may be its story.
        if kind == "post" and is_patient and self._firsts("article", ROUTES["article"], backlog):
            return []
        route = ROUTES[kind]
        # Read in the order in which items move on, so that none slips between two readings.
        coming = self._firsts(kind, route[: route.index("stories")], backlog)
        ready = queue.waiting(self._store, BATCH_SIZE)
        if not coming:
            return ready
        least = BATCH_SIZE if is_patient else 1
        if len(ready) < least:
            return []
        in_order = (each.item for each in self._store.pending_among([*coming, *ready]))
        ahead = list(takewhile(lambda item: item not in coming, in_order))
        return ahead if len(ahead) >= least else []

    def _firsts(self, kind: Kind, stages: Sequence[Stage], backlog: bool) -> list[ItemId]:
        queues = (Queue(kind, stage, backlog) for stage in stages)
        return [item for queue in queues for item in queue.waiting(self._store, 1)]
