"""One story and its parts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Literal, TypeAlias
from urllib.parse import quote

from fastapi import HTTPException

from newsloom.records import Article, ItemId, Polarity, Post, Story, StoryId
from newsloom.store import Store
from newsloom.web.clock import When
from newsloom.web.views.paging import Page, fetch_page
from newsloom.web.visits import Visit

MarkAction: TypeAlias = Literal["claim", "release", "watch", "unwatch", "dismiss", "restore"]

_MOST_RELATED = 6


@dataclass(frozen=True, slots=True)
class RaceEntry:
    """The publishers that first had a story at one time. `behind` needs two dates with a time."""

    publishers: Sequence[str]
    when: When
    behind: timedelta | None


def living_story(store: Store, id: StoryId) -> Story:
    """The story, or the one that it was merged into."""
    if story := store.story(id):
        return story
    reason = (
        "This story is still being analysed. Try again in a moment."
        if store.resolve(id)
        else "This desk has no story with that id."
    )
    raise HTTPException(HTTPStatus.NOT_FOUND, reason)


def find_story(visit: Visit, id: StoryId) -> Story:
    """The id of a merged story redirects to the same address under the story that took it in."""
    story = living_story(visit.store, id)
    if story.id != id and visit.request.method == "GET":
        old, new = (f"/stories/{quote(each)}" for each in (id, story.id))
        location = {"Location": str(visit.here).replace(old, new, 1)}
        raise HTTPException(HTTPStatus.MOVED_PERMANENTLY, "This story was merged.", location)
    return story


def find_article(store: Store, id: ItemId) -> Article:
    for article in store.articles([id]):
        return article
    raise HTTPException(HTTPStatus.NOT_FOUND, "This desk has no article with that id.")


def articles_of(store: Store, story: StoryId, page: int, size: int) -> Page[Article]:
    return fetch_page(page, size, partial(store.members, story, "article")).load(store.articles)


def posts_of(store: Store, story: StoryId, page: int, size: int) -> Page[Post]:
    return fetch_page(page, size, partial(store.members, story, "post")).load(store.posts)


def related_to(store: Store, story: StoryId) -> list[tuple[Story, float]]:
    """The most alike stories, each with its likeness."""
    edges = store.relations(story, _MOST_RELATED)
    return [(other, edge.likeness) for edge in edges if (other := store.story(edge.other))]


def typical_posts(store: Store, story: Story) -> dict[Polarity, Sequence[Post]]:
    chosen = story.typical_posts
    posts = {post.id: post for post in store.posts([id for ids in chosen.values() for id in ids])}
    return {tone: [posts[id] for id in ids if id in posts] for tone, ids in chosen.items()}


def race_for(story: Story, most: int) -> list[RaceEntry]:
    """Who had the story when, to the minute, among the publishers that date their articles."""
    by_time: defaultdict[When, list[str]] = defaultdict(list)
    for publisher, moment in story.joined.items():
        by_time[When.at(moment.at) if When(moment).has_time else When(moment)].append(publisher)
    times = sorted(by_time, key=lambda when: when.moment.at)[:most]

    def behind(when: When) -> timedelta | None:
        first = times[0]
        return when.moment.at - first.moment.at if when.has_time and first.has_time else None

    return [RaceEntry(by_time[when], when, behind(when)) for when in times]


def mark(visit: Visit, story: StoryId, action: MarkAction) -> None:
    marks, editor = visit.desk.marks, visit.caller.name
    match action:
        case "claim":
            marks.claim(story, editor, visit.now)
        case "release":
            marks.release(story, editor, force=visit.may("admin"))
        case "watch":
            marks.watch(story, editor, visit.now)
        case "unwatch":
            marks.unwatch(story, editor)
        case "dismiss":
            marks.dismiss(story, editor, visit.now)
        case "restore":
            marks.restore(story, editor)
