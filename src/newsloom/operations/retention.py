"""The `upkeep` duty: removing what is older than the desk keeps."""

import logging
from datetime import datetime, timedelta

from newsloom.collect.networks.lookups import lookups
from newsloom.newsroom import STORY_SHELVES
from newsloom.settings import OperationSettings
from newsloom.store import Store
from newsloom.store.shelves import appraisals, article_aliases

# The story writer rebuilds its memory after each removal, so removals are few and large.
_EVERY = timedelta(hours=1)
_AT_ONCE = 1000

_log = logging.getLogger(__name__)


class Retention:
    def __init__(self, store: Store, settings: OperationSettings) -> None:
        self._store = store
        self._days = settings.keep_days
        self._due: datetime | None = None

    def step(self, now: datetime) -> bool:
        """False if nothing was removed."""
        if self._days is None or (self._due and now < self._due):
            return False
        store = self._store
        shelves = [appraisals(store).name, lookups(store).name, *STORY_SHELVES]
        expired = store.expire(now - timedelta(days=self._days), _AT_ONCE, shelves)
        if not expired:
            self._due = now + _EVERY
            return False
        aliases, items = article_aliases(store), set(expired.items)
        aliases.put_many({new: None for new, old in aliases.last().items() if old in items})
        _log.info("Expired: %d stories, %d items.", len(expired.stories), len(items))
        return True
