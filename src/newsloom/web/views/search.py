"""Searching articles and posts."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Annotated, Self, TypeAlias, TypeVar

from pydantic import Field, model_validator

from newsloom.errors import NewsloomError
from newsloom.records import Article, Item, ItemId, Kind, Post
from newsloom.store import ItemFilter
from newsloom.web.clock import start_of
from newsloom.web.views.fields import Fields, Words
from newsloom.web.views.paging import Page, turn_to
from newsloom.web.visits import Visit

_Item = TypeVar("_Item", bound=Item)
_Day: TypeAlias = Annotated[date, Field(ge=date(1600, 1, 1), le=date(2200, 1, 1))]


class SearchQuery(Fields):
    """`since` and `until` are days in the editor's zone, both included."""

    q: Words = ""
    since: _Day | None = None
    until: _Day | None = None
    publisher: Words | None = None
    platform: Words | None = None
    lang: Words | None = None
    entity: Words | None = None

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.since and self.until and self.until < self.since:
            raise NewsloomError("The period ends before it begins. Swap its two dates.")
        return self

    @property
    def given(self) -> dict[str, object]:
        return self.model_dump(include=set(SearchQuery.model_fields), exclude_defaults=True)


def find_articles(visit: Visit, query: SearchQuery, page: int, size: int) -> Page[Article]:
    found = _matches(visit, "article", query, page, size)
    return found.load(partial(_as_listed, visit.store.articles))


def find_posts(visit: Visit, query: SearchQuery, page: int, size: int) -> Page[Post]:
    return _matches(visit, "post", query, page, size).load(partial(_as_listed, visit.store.posts))


def _matches(visit: Visit, kind: Kind, query: SearchQuery, page: int, size: int) -> Page[ItemId]:
    zone = visit.clock.zone
    where = ItemFilter(
        since=start_of(query.since, zone) if query.since else None,
        until=start_of(query.until + timedelta(days=1), zone) if query.until else None,
        lang=query.lang or None,
        publisher=query.publisher or None,
        platform=query.platform or None,
        entity=query.entity or None,
    )
    return turn_to(page, size, partial(visit.store.search, kind, query.q, where=where))


def _as_listed(
    read: Callable[[Collection[ItemId]], list[_Item]], ids: Sequence[ItemId]
) -> list[_Item]:
    items = {item.id: item for item in read(ids)}
    return [items[id] for id in ids if id in items]
