"""An inverted index over the live stories' heaviest terms."""

from collections import defaultdict
from collections.abc import Mapping

from newsloom.records import StoryId

# A term keeps only the stories that used it last, which bounds the cost of a query.
_STORIES_PER_TERM = 128


class StoryIndex:
    def __init__(self) -> None:
        self._postings: dict[int, dict[StoryId, float]] = {}
        self._terms: dict[StoryId, tuple[int, ...]] = {}

    def put(self, story: StoryId, terms: Mapping[int, float]) -> None:
        self.remove(story)
        self._terms[story] = tuple(terms)
        for term, weight in terms.items():
            posting = self._postings.setdefault(term, {})
            posting[story] = weight
            if len(posting) > _STORIES_PER_TERM:
                del posting[next(iter(posting))]

    def remove(self, story: StoryId) -> None:
        for term in self._terms.pop(story, ()):
            posting = self._postings.get(term)
            if posting and posting.pop(story, None) is not None and not posting:
                del self._postings[term]

    def query(self, terms: Mapping[int, float]) -> list[StoryId]:
        """The stories that share a term, the most alike first."""
        likeness: defaultdict[StoryId, float] = defaultdict(float)
        for term, weight in terms.items():
            for story, story_weight in self._postings.get(term, {}).items():
                likeness[story] += weight * story_weight
        return sorted(likeness, key=likeness.__getitem__, reverse=True)
