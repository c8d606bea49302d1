"""Searching articles and posts, and the stories that they are in."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import TypeVar

from newsloom.records import Article, Item, ItemId, Kind, Post, Story
from newsloom.store import ItemFilter
from newsloom.web.clock import When
from newsloom.web.excerpts import pattern_of
from newsloom.web.views.days import Days
from newsloom.web.views.fields import PageNumber, Words
from newsloom.web.views.paging import Page, fetch_page, in_batches, page_of
from newsloom.web.visits import Visit

_Item = TypeVar("_Item", bound=Item)

_ARTICLES_READ_FOR_STORIES = 200
_WEIGHT_OF_A_TITLE = 5


class SearchQuery(Days):
    q: Words = ""
    publisher: Words | None = None
    platform: Words | None = None
    lang: Words | None = None
    entity: Words | None = None

    @property
    def given(self) -> dict[str, object]:
        return self.model_dump(include=set(SearchQuery.model_fields), exclude_defaults=True)


class PagedSearch(SearchQuery):
    articles: PageNumber = 1
    posts: PageNumber = 1


def find_articles(visit: Visit, query: SearchQuery, page: int, size: int) -> Page[Article]:
    return _find(visit, "article", visit.store.articles, query, page, size)


def find_posts(visit: Visit, query: SearchQuery, page: int, size: int) -> Page[Post]:
    return _find(visit, "post", visit.store.posts, query, page, size)


def find_stories(visit: Visit, query: SearchQuery, most: int) -> list[Story]:
    """Those with the most of the latest matches. A title weighs more than a passing mention."""
    patterns, weights = list(map(pattern_of, query.q.split())), Counter[str]()
    for article in find_articles(visit, query, 1, _ARTICLES_READ_FOR_STORIES).entries:
        if article.story:
            is_in_title = all(pattern.search(article.title) for pattern in patterns)
            weights[article.story] += _WEIGHT_OF_A_TITLE if is_in_title else 1
    return [story for id, _ in weights.most_common(most) if (story := visit.store.story(id))]


def _find(
    visit: Visit,
    kind: Kind,
    read: Callable[[Collection[ItemId]], list[_Item]],
    query: SearchQuery,
    page: int,
    size: int,
) -> Page[_Item]:
    since, until = query.span(visit.clock)
    where = ItemFilter(
        since=since,
        until=until,
        lang=query.lang or None,
        publisher=query.publisher or None,
        platform=query.platform or None,
        entity=query.entity or None,
    )

    def fetch(limit: int, offset: int) -> list[_Item]:
        ids = visit.store.search(kind, query.q, limit, offset, where)
        items = {item.id: item for item in read(ids)}
        return [items[id] for id in ids if id in items]

    if not query.span_is_too_wide(visit.clock):
        return fetch_page(page, size, fetch)
    items = (item for batch in in_batches(fetch) for item in batch)
    in_days = (item for item in items if query.include(When.published(item), visit.clock))
    return page_of(in_days, page, size)
