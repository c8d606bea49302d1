"""Finding the item, story or correction that kills its worker, and giving up on that one alone."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from newsloom.store import Shelf, Store, StoreError

Work: TypeAlias = Callable[[Sequence[str]], None]
# Is told the id, and the reason in words for the user.
GiveUp: TypeAlias = Callable[[str, str], None]

# What has been cut off so many times in a batch is worked alone.
_SUSPECT = 2
TRIES_ALONE = 3


def take_turns(deaths: Mapping[str, int], work: Work, give_up: GiveUp) -> None:
    if batch := [id for id, count in deaths.items() if count < _SUSPECT]:
        work(batch)
    suspects = (id for id, count in deaths.items() if count >= _SUSPECT)
    # The least tried first, so that crashes with another cause do not all fall on one suspect.
    for suspect in sorted(suspects, key=deaths.__getitem__):
        if deaths[suspect] < _SUSPECT + TRIES_ALONE:
            work([suspect])
        else:
            give_up(suspect, f"Its worker died {deaths[suspect]} times over it.")


class Deaths:
    """Counts them in one document, for work that has one process and no place in the pending set.

    A death is written down before the work begins, and struck out if the process lives.
    """

    def __init__(self, store: Store, name: str) -> None:
        self._shelf = Shelf(store, "deaths", dict[str, int])
        self._name = name

    def run(self, ids: Sequence[str], work: Work, give_up: GiveUp) -> None:
        counts = self._shelf.get(self._name) or {}

        def strike_out(done: Sequence[str]) -> None:
            for id in done:
                counts.pop(id, None)
            self._shelf.put(self._name, counts or None)

        def risk(batch: Sequence[str]) -> None:
            self._shelf.put(self._name, counts | {id: counts.get(id, 0) + 1 for id in batch})
            try:
                work(batch)
            except (Exception, KeyboardInterrupt):
                with suppress(StoreError):
                    strike_out(())
                raise
            strike_out(batch)

        def abandon(id: str, reason: str) -> None:
            give_up(id, reason)
            strike_out([id])

        take_turns({id: counts.get(id, 0) for id in ids}, risk, abandon)
