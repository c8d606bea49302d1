"""The metagraph of a story or of a period, read from the store."""

from datetime import datetime

from newsloom.aggregate.metagraph import Vertex, metagraph, story_vertex
from newsloom.errors import NewsloomError
from newsloom.records import Story, StoryId
from newsloom.store import Store

_MOST_RELATIONS = 10


def of_story(store: Store, story_id: StoryId) -> Vertex:
    """The story whole, and its related stories without their items."""
    story = store.story(story_id)
    if story is None:
        raise NewsloomError(f"There is no story {story_id}. `newsloom export stories` lists them.")
    relations = store.relations(story.id, _MOST_RELATIONS)
    related = filter(None, (store.story(relation.other) for relation in relations))
    return metagraph([_whole(store, story), *(story_vertex(s, (), ()) for s in related)], relations)


def of_period(store: Store, since: datetime | None, until: datetime | None) -> Vertex:
    """The stories that ran at any time from `since` until just before `until`."""
    stories = [
        story
        for story in store.all_stories()
        if (since is None or story.updated >= since) and (until is None or story.started < until)
    ]
    relations = (edge for story in stories for edge in store.relations(story.id, _MOST_RELATIONS))
    return metagraph([_whole(store, story) for story in stories], relations)


def _whole(store: Store, story: Story) -> Vertex:
    articles = store.articles(store.members(story.id, "article"))
    return story_vertex(story, articles, store.posts(store.members(story.id, "post")))
