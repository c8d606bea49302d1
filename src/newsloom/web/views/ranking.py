"""The biggest stories, and those that began in a span of time."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Literal, TypeAlias

from newsloom.records import Story
from newsloom.store import Store, StoryFilter, StoryOrder

Order: TypeAlias = Literal[StoryOrder, "biggest"]
Span: TypeAlias = tuple[datetime | None, datetime | None]

_KEYS: dict[Order, Callable[[Story], tuple[float, ...]]] = {
    "heat": lambda story: (story.heat,),
    "biggest": lambda story: (len(story.publishers), story.heat),
    "newest": lambda story: (story.started.timestamp(),),
    "divided": lambda story: (story.reaction.division,),
}
# The biggest are looked for among stories with so many publishers, to leave the small ones unread.
_LEAST_PUBLISHERS = (128, 64, 32, 16, 8, 4, 2, 0)


def ranked_stories(
    store: Store, order: Order, where: StoryFilter, span: Span, limit: int, offset: int
) -> list[Story]:
    if order != "biggest" and not any(span):
        return store.stories(order, limit, offset, where)
    for least in _LEAST_PUBLISHERS if order == "biggest" else [0]:
        narrowed = replace(where, least_publishers=max(least, where.least_publishers))
        stories = _begun_in(store, narrowed, span)
        if len(stories) >= offset + limit:
            break
    stories = [story for story in stories if order != "divided" or story.reaction.division]
    stories.sort(key=lambda story: (_KEYS[order](story), story.id), reverse=True)
    return stories[offset : offset + limit]


def _begun_in(store: Store, where: StoryFilter, span: Span) -> list[Story]:
    places = range(store.counts().stories)

    def begun_from(time: datetime) -> int:
        def is_earlier(place: int) -> bool:
            return all(story.started < time for story in store.stories("newest", 1, place, where))

        return bisect_left(places, True, key=is_earlier)

    since, until = span
    first, last = begun_from(until) if until else 0, begun_from(since) if since else len(places)
    return store.stories("newest", max(last - first, 0), first, where)
