"""What is remembered of a news source from one poll to the next."""

from dataclasses import dataclass, field
from datetime import datetime

from newsloom.identity import digest
from newsloom.records import ItemId, Moment
from newsloom.store import Shelf, Store


@dataclass(frozen=True, slots=True, kw_only=True)
class Shown:
    """How the source last showed an article. `address` is its link's canonical URL."""

    title: str
    lead: str
    address: str | None
    guid: str | None
    published: Moment | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Retry:
    """A page that is still to be read, from the source's poll number `poll` on."""

    link: str
    tries: int
    poll: int
    not_before: datetime | None


@dataclass(frozen=True, slots=True)
class Memory:
    shown: dict[ItemId, Shown] = field(default_factory=dict)
    retries: dict[ItemId, Retry] = field(default_factory=dict)


class Memories:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "source-memories", Memory)

    def recall(self, url: str) -> Memory:
        return self._shelf.get(digest(url)) or Memory()

    def replace(self, url: str, before: Memory, after: Memory) -> None:
        """A poll that another has overtaken changes nothing."""
        if after != before:
            self._shelf.update(
                digest(url), lambda kept: after if (kept or Memory()) == before else kept
            )

    def forget(self, url: str) -> None:
        self._shelf.put(digest(url), None)
