"""Which phrases are common to many stories, and so set none of them apart."""

from collections import Counter
from collections.abc import Iterable

from newsloom.records import StoryId

STORIES_REMEMBERED = 500

# A phrase that a sixth of the other stories have counts half.
_STEEPNESS = 6
# Among a handful of stories, sharing a phrase with one of them is no sign that it is common.
_UNSEEN_STORIES = 20


class Background:
    """The leading phrases of the stories of one language that were noted last."""

    def __init__(self) -> None:
        self._stories: dict[StoryId, frozenset[str]] = {}
        self._counts: Counter[str] = Counter()

    def note(self, story: StoryId, keys: Iterable[str]) -> None:
        self._forget(story)
        self._stories[story] = frozenset(keys)
        self._counts.update(self._stories[story])
        if len(self._stories) > STORIES_REMEMBERED:
            self._forget(next(iter(self._stories)))

    def distinctness(self, key: str, story: StoryId) -> float:
        """1 for a phrase that no other story has, and less the more of them do."""
        others = self._counts.get(key, 0)
        if others and key in self._stories.get(story, ()):
            others -= 1
        return 1 / (1 + _STEEPNESS * others / (len(self._stories) + _UNSEEN_STORIES))

    def _forget(self, story: StoryId) -> None:
        for key in self._stories.pop(story, ()):
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]
