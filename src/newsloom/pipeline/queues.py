"""The routes that items take, and the queues along them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from newsloom.records import ItemId, Kind
from newsloom.store import Stage, Store

ROUTES: Mapping[Kind, Sequence[Stage]] = {
    "article": ("sketch", "phrases", "stories"),
    "post": ("sketch", "stories", "sentiment"),
}
# Whether a queue holds a backlog. Fresh news is served first.
LANES = (False, True)

# Each is about half a second's work, which is the longest that fresh news waits for a batch.
LARGEST_BATCH = 192
FULL_ARTICLES = 48
_POSTS = 64
_ARTICLES_SAMPLED = 8
_LONGEST_TEASER = 300


class Queue(NamedTuple):
    kind: Kind
    stage: Stage
    backlog: bool

    @property
    def name(self) -> str:
        return f"{self.stage}.{self.kind}s.{'backlog' if self.backlog else 'fresh'}"

    def waiting(self, store: Store, limit: int) -> list[ItemId]:
        return store.waiting(self.kind, self.stage, limit, backlog=self.backlog)


# By priority. Within a lane, articles come before posts, and what is nearly done before the rest.
STATELESS = tuple(
    Queue(kind, stage, backlog)
    for backlog in LANES
    for kind, route in ROUTES.items()
    for stage in reversed(route)
    if stage != "stories"
)


def work_left(store: Store) -> int:
    """The corrections are read first, since carrying one out leaves work pending."""
    return len(store.corrections(["waiting", "undoing"])) + store.pending()


def first_batch(
    store: Store, kind: Kind, ids: Sequence[ItemId], full_articles: int = FULL_ARTICLES
) -> Sequence[ItemId]:
    """No clock sets the size, since the encoder's results depend a little on their batch."""
    if kind == "post":
        return ids[:_POSTS]
    sample = store.articles(ids[:_ARTICLES_SAMPLED]) if len(ids) > full_articles else []
    is_full = any(len(article.text) > _LONGEST_TEASER for article in sample)
    return ids[: full_articles if is_full else LARGEST_BATCH]
