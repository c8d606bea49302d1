"""The lists that both the pages and the API show."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from newsloom.records import Article, Item, ItemId, Kind, Post, Story, StoryId
from newsloom.store import Store, StoryOrder
from newsloom.web.paging import Page, turn_to

_Item = TypeVar("_Item", bound=Item)
_MOST_RELATED = 6


def stories(store: Store, order: StoryOrder, page: int, size: int) -> Page[Story]:
    return turn_to(page, size, partial(store.stories, order))


def articles_of(store: Store, story: StoryId, page: int, size: int) -> Page[Article]:
    return turn_to(page, size, partial(store.members, story, "article")).load(store.articles)


def posts_of(store: Store, story: StoryId, page: int, size: int) -> Page[Post]:
    return turn_to(page, size, partial(store.members, story, "post")).load(store.posts)


def related_to(store: Store, story: StoryId) -> list[tuple[Story, float]]:
    """The most alike stories, each with its likeness."""
    edges = store.relations(story, _MOST_RELATED)
    return [(other, edge.likeness) for edge in edges if (other := store.story(edge.other))]


def articles_with(store: Store, words: str, page: int, size: int) -> Page[Article]:
    return _matches(store, "article", words, page, size).load(partial(_as_listed, store.articles))


def posts_with(store: Store, words: str, page: int, size: int) -> Page[Post]:
    return _matches(store, "post", words, page, size).load(partial(_as_listed, store.posts))


def _matches(store: Store, kind: Kind, words: str, page: int, size: int) -> Page[ItemId]:
    return turn_to(page, size, partial(store.search, kind, words))


def _as_listed(
    read: Callable[[Collection[ItemId]], list[_Item]], ids: Sequence[ItemId]
) -> list[_Item]:
    items = {item.id: item for item in read(ids)}
    return [items[id] for id in ids]
