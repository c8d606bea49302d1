"""Makes the store agree with what a network shows: new posts, edits, counts and deletions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from newsloom.collect.collector import is_too_old
from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.findings import Finding, Gone, Unreadable
from newsloom.collect.networks.protocol import Network
from newsloom.collect.networks.recheck_queue import RecheckQueue
from newsloom.records import ItemId, Post
from newsloom.store import Edits, Shelf, Store

_NEVER = datetime.min.replace(tzinfo=UTC)


class StoredPosts:
    def __init__(self, store: Store, keep_days: int | None = None) -> None:
        self._store = store
        self._keep_days = keep_days
        # A cache, a search index or a file may go on showing a post after its deletion.
        self._deleted = Shelf(store, "deleted-posts", bool)

    def add(self, findings: Sequence[Finding], network: Network, source: str) -> int:
        """Stores the new posts, to be rechecked on `network`, and counts them."""
        posts = self.update(findings, current=False)
        unknown = {id for id, post in posts.items() if not is_too_old(post, self._keep_days)}
        unknown -= self._store.known(unknown)
        unknown -= self.deleted(unknown)
        new = [replace(post, source=source) for post in posts.values() if post.id in unknown]
        if not new:
            return 0
        due = datetime.now(UTC) + network.first_recheck
        RecheckQueue(self._store, network.kind).add(unknown, network.server, due)
        return self._store.add(new)

    def update(self, findings: Sequence[Finding], *, current: bool) -> dict[ItemId, Post]:
        """Changes the posts that are stored, and returns all that still stand.

        `current` findings come from the network's own record, so their words hold even undated.
        """
        if findings and all(isinstance(found, Unreadable) for found in findings):
            raise SourceError("The network's posts have a form that Newsloom does not know.")
        gone = {found.id for found in findings if isinstance(found, Gone)}
        posts = _latest(f for f in findings if isinstance(f, Post) and f.id not in gone)
        self.delete(gone)
        self._edit(posts, current=current, counts=True)
        return posts

    def apply_edits(self, posts: Iterable[Post]) -> None:
        """Applies the edits in a file, whose counts may be older than the stored ones."""
        self._edit(_latest(post for post in posts if post.edited), current=False, counts=False)

    def deleted(self, ids: Collection[ItemId]) -> set[ItemId]:
        return set(self._deleted.get_many(ids))

    def delete(self, ids: Collection[ItemId]) -> int:
        """Deletes those that are stored, and counts them."""
        if stored := [post.id for post in self._store.posts(ids)]:
            self._deleted.put_many(dict.fromkeys(stored, True))
            self._store.delete_posts(stored)
        return len(stored)

    def _edit(self, posts: dict[ItemId, Post], *, current: bool, counts: bool) -> None:
        edits = {}
        for stored in self._store.posts(posts):
            seen, changes = posts[stored.id], Edits()
            is_later = (seen.edited or _NEVER) > (stored.edited or _NEVER)
            if is_later or (current and seen.text != stored.text):
                edited = seen.edited if is_later else seen.first_seen
                changes = Edits(text=seen.text, links=seen.links, edited=edited)
            if counts and (merged := {**stored.counts, **seen.counts}) != stored.counts:
                changes["counts"] = merged
            if changes:
                edits[stored.id] = changes
        if edits:
            self._store.edit(edits)


def _latest(posts: Iterable[Post]) -> dict[ItemId, Post]:
    return {post.id: post for post in sorted(posts, key=lambda post: post.edited or _NEVER)}
