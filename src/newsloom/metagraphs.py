"""The metagraph of a story or of a period, read from the store."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import chain

from newsloom.aggregate.metagraph import Vertex, metagraph, story_vertex
from newsloom.errors import NewsloomError
from newsloom.records import ItemId, Kind, Story, StoryId
from newsloom.store import Store

_MOST_RELATIONS = 10


def of_story(store: Store, story_id: StoryId) -> Vertex:
    """The story whole, and its related stories without their items."""
    story = store.story(story_id)
    if story is None:
        raise NewsloomError(f"There is no story {story_id}. `newsloom stories` gives their ids.")
    return _among_related(store, _whole(store, story))


def excerpt(store: Store, story: Story, most: int) -> Vertex:
    """Few enough to draw: `most` articles and posts, the quoted and typical before the first."""

    def chosen(kind: Kind, preferred: Iterable[ItemId]) -> list[ItemId]:
        return list(dict.fromkeys([*preferred, *store.members(story.id, kind, most)]))[:most]

    articles = store.articles(chosen("article", (quote.article for quote in story.summary)))
    posts = store.posts(chosen("post", chain.from_iterable(story.typical_posts.values())))
    shown = replace(story, entities=story.entities[:most])
    return _among_related(store, story_vertex(shown, articles, posts))


def of_period(store: Store, since: datetime | None, until: datetime | None) -> Vertex:
    """The stories that ran at any time from `since` until just before `until`."""
    stories = [
        story
        for story in store.all_stories()
        if (since is None or story.updated >= since) and (until is None or story.started < until)
    ]
    relations = (edge for story in stories for edge in store.relations(story.id, _MOST_RELATIONS))
    return metagraph([_whole(store, story) for story in stories], relations)


def _among_related(store: Store, story: Vertex) -> Vertex:
    relations = store.relations(story.id, _MOST_RELATIONS)
    related = filter(None, (store.story(relation.other) for relation in relations))
    return metagraph([story, *(story_vertex(other, (), ()) for other in related)], relations)


def _whole(store: Store, story: Story) -> Vertex:
    articles = store.articles(store.members(story.id, "article"))
    return story_vertex(story, articles, store.posts(store.members(story.id, "post")))
