"""Which articles, posts or stories an export holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Literal, TypeVar

from newsloom.errors import NewsloomError
from newsloom.export.rows import (
    ARTICLE_COLUMNS,
    POST_COLUMNS,
    STORY_COLUMNS,
    Row,
    article_row,
    post_row,
    story_row,
)
from newsloom.records import Item, ItemId, Kind, Story, StoryId
from newsloom.store import ItemFilter, Store

_Item = TypeVar("_Item", bound=Item)

_ITEMS_AT_ONCE = 1000
_ALL_MATCHES = 2**31 - 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """The items of `story` that hold all the `words` and date from `since` until before `until`.

    A story dates from its start, and holds the words if one of its articles does.
    """

    story: StoryId | None = None
    words: str = ""
    since: datetime | None = None
    until: datetime | None = None

    @property
    def is_search(self) -> bool:
        return bool(self.words or self.since or self.until)

    def covers(self, time: datetime) -> bool:
        return (not self.since or self.since <= time) and (not self.until or time < self.until)


EVERYTHING = Selection()


def table_of(
    what: Literal["articles", "posts", "stories"], store: Store, selection: Selection = EVERYTHING
) -> tuple[Sequence[str], Iterator[Row]]:
    """The columns, and the selected rows in order of time."""
    if what == "articles":
        articles = _read(_item_ids(store, "article", selection), store.articles)
        return ARTICLE_COLUMNS, map(article_row, articles)
    if what == "posts":
        return POST_COLUMNS, map(post_row, _read(_item_ids(store, "post", selection), store.posts))
    return STORY_COLUMNS, map(partial(story_row, store), select_stories(store, selection))


def select_stories(store: Store, selection: Selection) -> Iterable[Story]:
    """In order of their start."""
    stories = store.all_stories() if selection.story is None else [_story(store, selection.story)]
    if selection.words:
        matches = iter(store.search("article", selection.words, _ALL_MATCHES))
        found = {article.story for article in _read(matches, store.articles)}
        stories = (story for story in stories if story.id in found)
    return (story for story in stories if selection.covers(story.started))


def _item_ids(store: Store, kind: Kind, selection: Selection) -> Iterator[ItemId]:
    if selection.story is None:
        ids = store.item_ids(kind)
    else:
        ids = iter(store.members(_story(store, selection.story).id, kind))
    if not selection.is_search:
        return ids
    # A search answers in order of arrival, so it only says which ids to keep.
    period = ItemFilter(since=selection.since, until=selection.until)
    found = set(store.search(kind, selection.words, _ALL_MATCHES, where=period))
    return (id for id in ids if id in found)


def _story(store: Store, id: StoryId) -> Story:
    if story := store.story(id):
        return story
    raise NewsloomError(f"There is no story {id!r}. `newsloom stories` gives their ids.")


def _read(ids: Iterator[ItemId], read: Callable[[list[ItemId]], list[_Item]]) -> Iterator[_Item]:
    while batch := list(islice(ids, _ITEMS_AT_ONCE)):
        yield from read(batch)
