"""The last stage: bringing each changed story up to date."""

from newsloom.aggregate import Tally, unpack_tally
from newsloom.records import Story
from newsloom.store import Store, StoryChanges

_STORIES_AT_ONCE = 200


class Aggregator:
    def __init__(self, store: Store) -> None:
        self._store = store

    def catch_up(self) -> int:
        """Aggregate a batch of changed stories, and count them."""
        changed = self._store.changed_stories(_STORIES_AT_ONCE)
        if changed:
            self._store.save_stories([self._aggregate(changes) for changes in changed])
        return len(changed)

    def _aggregate(self, changes: StoryChanges) -> tuple[StoryChanges, Story, bytes]:
        store = self._store
        tally, new = unpack_tally(changes.tally), changes.new_articles
        # A tally cannot subtract, so it starts again when an article has left the story.
        if tally.coverage.articles + len(new) != changes.articles:
            tally, new = Tally(), store.members(changes.story, "article")
        for article in store.articles(new):
            tally.add(article)
        posts = store.posts(store.members(changes.story, "post"))
        return changes, tally.story(changes.story, posts), tally.pack()
