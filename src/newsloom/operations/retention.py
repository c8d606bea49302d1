"""The `upkeep` duty: removing what is older than the desk keeps."""

import logging
from datetime import datetime, timedelta

from newsloom.collect.networks.lookups import lookups
from newsloom.newsroom import forget
from newsloom.settings import OperationSettings
from newsloom.store import Expired, Store
from newsloom.store.aliases import article_aliases
from newsloom.store.appraisals import appraisals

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
        expired = self._store.expire(now - timedelta(days=self._days), _AT_ONCE)
        if expired:
            self._clear_shelves(expired)
            _log.info("Expired: %d stories, %d items.", len(expired.stories), len(expired.items))
        else:
            self._due = now + _EVERY
        return bool(expired)

    def _clear_shelves(self, expired: Expired) -> None:
        store, stories, items = self._store, expired.stories, set(expired.items)
        appraisals(store).put_many(dict.fromkeys(stories))
        lookups(store).put_many(dict.fromkeys(stories))
        forget(store, stories, items)
        aliases = article_aliases(store)
        aliases.put_many({new: None for new, old in aliases.last().items() if old in items})
