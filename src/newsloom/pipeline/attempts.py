"""Working a batch so that one bad record holds up no other, even if it kills the process.

An attempt is counted in the store before it begins, and taken back if no record was at fault.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from newsloom.errors import NewsloomError
from newsloom.pipeline.timing import timed
from newsloom.records import ItemId, Kind
from newsloom.store import Shelf, Stage, Store, StoreError

Work: TypeAlias = Callable[[Sequence[str]], None]
# Is told the id, and the reason in words for the user.
GiveUp: TypeAlias = Callable[[str, str], None]

# The machine's or the settings' fault: these stop the work, and no record is set aside for them.
OUTAGES = (NewsloomError, MemoryError, OSError)
_TRIES_IN_A_BATCH = 2
_TRIES_ALONE = 3

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Attempts:
    """For items, whose attempts are counted in the pending set."""

    store: Store
    kind: Kind
    stage: Stage
    work: Work

    def run(self, ids: Sequence[ItemId]) -> None:
        """Each that still waits for the stage is done or set aside, unless there is an outage."""
        pending = self.store.pending_among(ids)
        attempts = {each.item: each.attempts for each in pending if each.stage == self.stage}
        _work_suspects_alone(attempts, lambda batch: self._try(batch, attempts), self._fail)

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
            elif attempts[ids[0]] + 1 < _TRIES_ALONE:
                self.run(ids)
            else:
                self._fail(ids[0], repr(error))

    def _fail(self, item: ItemId, error: str) -> None:
        _log.warning("The %s %s failed at the %s stage: %s", self.kind, item, self.stage, error)
        self.store.fail(item, error)


class CrashGuard:
    """For stories and corrections. One process works them, so one document has all the counts."""

    def __init__(self, store: Store, name: str) -> None:
        self._shelf = Shelf(store, "deaths", dict[str, int])
        self._name = name

    def run(self, ids: Sequence[str], work: Work, give_up: GiveUp) -> None:
        crashes = self._shelf.get(self._name) or {}

        def clear(done: Sequence[str]) -> None:
            for id in done:
                crashes.pop(id, None)
            self._shelf.put(self._name, crashes or None)

        def attempt(batch: Sequence[str]) -> None:
            self._shelf.put(self._name, crashes | {id: crashes.get(id, 0) + 1 for id in batch})
            try:
                work(batch)
            except (Exception, KeyboardInterrupt):
                with suppress(StoreError):
                    self._shelf.put(self._name, crashes or None)
                raise
            clear(batch)

        def abandon(id: str, reason: str) -> None:
            give_up(id, reason)
            clear([id])

        _work_suspects_alone({id: crashes.get(id, 0) for id in ids}, attempt, abandon)


def _work_suspects_alone(attempts: Mapping[str, int], work: Work, give_up: GiveUp) -> None:
    if batch := [id for id, count in attempts.items() if count < _TRIES_IN_A_BATCH]:
        work(batch)
    suspects = (id for id, count in attempts.items() if count >= _TRIES_IN_A_BATCH)
    # The least tried first, so that crashes with another cause do not all fall on one suspect.
    for suspect in sorted(suspects, key=attempts.__getitem__):
        if attempts[suspect] < _TRIES_IN_A_BATCH + _TRIES_ALONE:
            work([suspect])
        else:
            give_up(suspect, f"Its worker died {attempts[suspect]} times over it.")
