"""Which of the stream's events concern the desk. The stream filters by no word or link."""

import re
from collections.abc import Sequence

from newsloom.collect.formats.posts.findings import Gone, read_each
from newsloom.collect.formats.posts.jetstream import Event, findings_in
from newsloom.identity import network_post_id
from newsloom.records import ItemId, Post
from newsloom.store import Store
from newsloom.store.shelves import article_aliases
from newsloom.stories.links import linked_articles

_WORD = re.compile(r"\w+")


class StreamFilter:
    """`search` has alternatives between commas. A post matches one if it has all its words."""

    def __init__(self, store: Store, search: str) -> None:
        self._store = store
        self._alternatives = [words for part in search.split(",") if (words := _words(part))]

    def select(self, events: Sequence[Event]) -> tuple[list[Event], list[Gone]]:
        """The posts that match or point at what the desk has, and all the deletions."""
        posts, gone = [], []
        for event in events:
            for found in read_each(findings_in, [event], {"did": event.did}):
                if isinstance(found, Gone):
                    gone.append(found)
                elif isinstance(found, Post):
                    posts.append((event, found, _itself_and_referents(found)))
        named = {id for *_, ids in posts for id in ids}
        held = self._store.known(named) | article_aliases(self._store).get_many(named).keys()
        wanted = []
        for event, post, ids in posts:
            if not held.isdisjoint(ids) or self._matches(post):
                held.add(post.id)
                wanted.append(event)
        return wanted, gone

    def _matches(self, post: Post) -> bool:
        words = _words(post.text)
        return any(alternative <= words for alternative in self._alternatives)


def _itself_and_referents(post: Post) -> list[ItemId]:
    others = (network_post_id("bluesky", uri) for uri in (post.reply_to, post.quote_of) if uri)
    return [post.id, *others, *linked_articles(post)]


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
