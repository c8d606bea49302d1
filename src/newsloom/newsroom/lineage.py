"""Which stories have been merged into which, among those that the newsroom has a note on.

The store resolves an old id to a new one, but cannot go back. So a noted story leaves its id with
its first articles, and the id is found again in whichever story those turn up.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from newsloom.records import StoryId
from newsloom.store import Shelf, Store

ANCHORS_SHELF = "story_anchors"
ABSORBED_SHELF = "absorbed_stories"

Note = TypeVar("Note")

# More than one, since an editor may move an article away.
_ANCHORS = 3


class Lineage:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._anchors = Shelf(store, ANCHORS_SHELF, frozenset[StoryId])
        self._absorbed = Shelf(store, ABSORBED_SHELF, tuple[StoryId, ...])

    def track(self, story: StoryId) -> None:
        for article in self._store.members(story, "article", _ANCHORS):
            self._anchors.update(article, lambda ids: (ids or frozenset()) | {story})

    def refresh(self, stories: Collection[StoryId]) -> None:
        """Take in the merges into these stories, and the undoing of any."""
        if not stories or not self._anchors.last(1):
            return
        known = self._absorbed.get_many(stories)
        found = {story: self._absorbed_by(story) for story in stories}
        if changed := {id: ids or None for id, ids in found.items() if ids != known.get(id, ())}:
            self._absorbed.put_many(changed)

    def notes(
        self, shelf: Shelf[Note], stories: Sequence[StoryId]
    ) -> Mapping[StoryId, dict[StoryId, Note]]:
        """For each story, the notes on it and on those that it has absorbed, its own first."""
        absorbed = self._absorbed.get_many(stories)
        families = {story: (story, *absorbed.get(story, ())) for story in stories}
        notes = shelf.get_many([id for family in families.values() for id in family])
        return {
            story: {id: notes[id] for id in family if id in notes}
            for story, family in families.items()
        }

    def _absorbed_by(self, story: StoryId) -> tuple[StoryId, ...]:
        anchors = self._anchors.get_many(self._store.members(story, "article"))
        others = {id for ids in anchors.values() for id in ids} - {story}
        return tuple(id for id in sorted(others) if self._store.resolve(id) == story)
