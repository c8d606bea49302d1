"""Which items are news, and which are an archive or a new source's backlog."""

from datetime import datetime, timedelta
from functools import lru_cache

from newsloom.credentials import display_url
from newsloom.identity import digest
from newsloom.records import Item
from newsloom.store import Shelf, Store

NEWS_FOR = timedelta(hours=24)
# What a new source published this shortly before its first poll is still news.
_GRACE = timedelta(hours=1)


class Freshness:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._shelf = Shelf(store, "first_polls", datetime)
        self._first_polls: dict[str, datetime] = {}
        self._unpolled: set[str] = set()

    def notice_sources(self, now: datetime) -> None:
        """Note when each source is first found to have answered."""
        answered = {_key(s.url): s.last_polled and not s.failures for s in self._store.sources()}
        if unknown := answered.keys() - self._first_polls.keys():
            self._first_polls |= self._shelf.get_many(unknown)
        unknown -= self._first_polls.keys()
        if first := {key: now for key in unknown if answered[key]}:
            self._shelf.put_many(first)
            self._first_polls |= first
        self._unpolled = unknown - first.keys()

    def is_news(self, item: Item, now: datetime) -> bool:
        latest = min(item.published.end, item.first_seen) if item.published else item.first_seen
        if item.imported or now - latest > NEWS_FOR:
            return False
        key = _key(item.source or "")
        first_poll = now if key in self._unpolled else self._first_polls.get(key)
        if first_poll is None or item.first_seen > first_poll:
            return True
        return item.published is not None and first_poll - item.time <= _GRACE


@lru_cache(maxsize=10_000)
def _key(url: str) -> str:
    """An item names its source with the credentials masked."""
    return digest(display_url(url))
