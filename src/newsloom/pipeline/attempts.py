"""Working a batch so that one bad item holds up no other, even if it kills the process.

An attempt is counted in the store before it begins, and taken back if no item was at fault.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from newsloom.pipeline.deaths import TRIES_ALONE, take_turns
from newsloom.pipeline.faults import OUTAGES
from newsloom.pipeline.timing import timed
from newsloom.records import ItemId, Kind
from newsloom.store import Stage, Store, StoreError

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Attempts:
    store: Store
    kind: Kind
    stage: Stage
    work: Callable[[Sequence[ItemId]], None]

    def run(self, ids: Sequence[ItemId]) -> None:
        """Each that still waits for the stage is done or set aside, unless there is an outage."""
        pending = self.store.pending_among(ids)
        attempts = {each.item: each.attempts for each in pending if each.stage == self.stage}
        take_turns(attempts, lambda batch: self._try(batch, attempts), self._fail)

    def _try(self, ids: Sequence[ItemId], attempts: Mapping[ItemId, int]) -> None:
        self.store.count_attempts(self.stage, ids, +1)
        try:
            with timed(self.kind, self.stage, len(ids)):
                self.work(ids)
        except (*OUTAGES, KeyboardInterrupt):
            with suppress(StoreError):
                self.store.count_attempts(self.stage, ids, -1)
            raise
        except Exception as error:
            if len(ids) > 1:
                self.store.count_attempts(self.stage, ids, -1)
                self.run(ids[: len(ids) // 2])
                self.run(ids[len(ids) // 2 :])
            elif attempts[ids[0]] + 1 < TRIES_ALONE:
                self.run(ids)
            else:
                self._fail(ids[0], repr(error))

    def _fail(self, item: ItemId, error: str) -> None:
        _log.warning("The %s %s failed at the %s stage: %s", self.kind, item, self.stage, error)
        self.store.fail(item, error)
