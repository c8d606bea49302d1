"""Compares what a source shows with what it showed, and with what the store holds."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from newsloom.collect.news.changed_links import changed_links
from newsloom.collect.news.listed_articles import ListedArticle
from newsloom.collect.news.memory import Shown
from newsloom.collect.news.revisions import revised
from newsloom.identity import canonical_url
from newsloom.records import Article, ItemId
from newsloom.store import Store
from newsloom.store.shelves import article_aliases

_LEAD_CHARACTERS = 160
_VANISHED_KEPT = 50


@dataclass(frozen=True, slots=True)
class Reconciled:
    """The unknown articles, what to remember, and how many are new to the source."""

    unknown: list[ListedArticle]
    shown: dict[ItemId, Shown]
    fresh: int


class Reconciler:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._aliases = article_aliases(store)
        self._revising = threading.Lock()

    def reconcile(
        self, articles: Sequence[ListedArticle], before: Mapping[ItemId, Shown], now: datetime
    ) -> Reconciled:
        """Stores rewritten headlines on the way."""
        listed = {each.article.id: _shown(each.article) for each in articles}
        earlier_ids = self._earlier_ids(listed, before)
        shown = {earlier_ids.get(id, id): entry for id, entry in listed.items()}
        self._revise(before, shown, now)
        vanished = ((id, entry) for id, entry in before.items() if id not in shown)
        return Reconciled(
            unknown=[each for each in articles if each.article.id not in earlier_ids],
            shown=shown | dict(islice(vanished, _VANISHED_KEPT)),
            fresh=len(shown.keys() - before.keys()),
        )

    def _earlier_ids(
        self, listed: Mapping[ItemId, Shown], before: Mapping[ItemId, Shown]
    ) -> dict[ItemId, ItemId]:
        """The id in the store of each listed article that is there."""
        ids = {id: id for id in self._store.known(listed)}
        ids |= self._aliases.get_many(listed.keys() - ids.keys())
        unknown = [id for id in listed if id not in ids]
        vanished = self._store.known(before.keys() - ids.values())
        moves = changed_links(listed, unknown, {id: before[id] for id in before if id in vanished})
        # A link that differs only in its query holds a session, and will not be seen again.
        if lasting := {n: o for n, o in moves.items() if _path(listed[n]) != _path(before[o])}:
            self._aliases.put_many(lasting)
        return ids | moves

    def _revise(
        self, before: Mapping[ItemId, Shown], after: Mapping[ItemId, Shown], now: datetime
    ) -> None:
        changed = [id for id in after if id in before and before[id].title != after[id].title]
        if not changed:
            return
        with self._revising:
            self._store.edit(
                {
                    each.id: edits
                    for each in self._store.articles(changed)
                    if (edits := revised(each, before[each.id].title, after[each.id].title, now))
                }
            )


def _shown(article: Article) -> Shown:
    return Shown(
        title=article.title,
        lead=article.text[:_LEAD_CHARACTERS],
        address=canonical_url(article.url),
        guid=canonical_url(article.external_id, keep_fragment=True) or article.external_id,
        published=article.published,
    )


def _path(shown: Shown) -> str:
    return (shown.address or "").partition("?")[0]
