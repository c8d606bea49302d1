"""Working a batch so that one bad item holds up no other, even if it kills the process.

An attempt is counted in the store before it begins, and taken back if no item was at fault.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from newsloom.pipeline.faults import OUTAGES
from newsloom.pipeline.timing import timed
from newsloom.records import ItemId, Kind
from newsloom.store import Pending, Stage, Store, StoreError

# An item whose batch has been cut off so many times is worked alone.
_SUSPECT = 2
_TRIES_ALONE = 3

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Attempts:
    store: Store
    kind: Kind
    stage: Stage
    work: Callable[[Sequence[ItemId]], None]

    def run(self, ids: Sequence[ItemId]) -> None:
        """Each that still waits for the stage is done or set aside, unless there is an outage."""
        pending = [each for each in self.store.pending_among(ids) if each.stage == self.stage]
        if batch := [each for each in pending if each.attempts < _SUSPECT]:
            self._try(batch)
        suspects = (each for each in pending if each.attempts >= _SUSPECT)
        # The least tried first, so that crashes with another cause do not all fall on one item.
        for suspect in sorted(suspects, key=lambda each: each.attempts):
            if suspect.attempts < _SUSPECT + _TRIES_ALONE:
                self._try([suspect])
            else:
                self._fail(suspect.item, f"Its worker died {suspect.attempts} times over it.")

    def _try(self, batch: Sequence[Pending]) -> None:
        ids = [each.item for each in batch]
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
            elif batch[0].attempts + 1 < _TRIES_ALONE:
                self.run(ids)
            else:
                self._fail(ids[0], repr(error))

    def _fail(self, item: ItemId, error: str) -> None:
        _log.warning("The %s %s failed at the %s stage: %s", self.kind, item, self.stage, error)
        self.store.fail(item, error)
