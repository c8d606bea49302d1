"""When each collected post is next to be compared with its network."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from newsloom.records import ItemId
from newsloom.store import Shelf, Store

_END_OF_TIME = 10**11


@dataclass(frozen=True, slots=True)
class Recheck:
    post: ItemId
    server: str | None
    due: datetime

    @property
    def key(self) -> str:
        """A shelf lists its keys falling, so the earliest gets the highest."""
        return f"{_END_OF_TIME - int(self.due.timestamp()):012}:{self.post}"


class RecheckQueue:
    def __init__(self, store: Store, kind: str) -> None:
        self._shelf = Shelf(store, f"rechecks-{kind}", Recheck)

    def add(self, posts: Collection[ItemId], server: str | None, due: datetime) -> None:
        rechecks = (Recheck(post, server, due) for post in posts)
        self._shelf.put_many({recheck.key: recheck for recheck in rechecks})

    def due(self, now: datetime, limit: int) -> list[Recheck]:
        return [recheck for recheck in self._shelf.last(limit).values() if recheck.due <= now]

    def postpone(self, rechecks: Collection[Recheck], dues: Mapping[ItemId, datetime]) -> None:
        """Those without a new time leave the queue."""
        later = [Recheck(r.post, r.server, dues[r.post]) for r in rechecks if r.post in dues]
        # Added first, so that an interruption loses none.
        self._shelf.put_many({recheck.key: recheck for recheck in later})
        self._shelf.put_many(dict.fromkeys({r.key for r in rechecks} - {r.key for r in later}))
