"""The two rules, join and found, and the merge pass, for the stories of one language."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from newsloom.identity import story_id
from newsloom.records import ItemId, Placement, Relation, StoryId
from newsloom.stories.copies import Copies
from newsloom.stories.method import Method
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch
from newsloom.stories.window import Slice, Window, slices_for

BATCH_SIZE = 256
# A young story changes with every article; an older one is looked at again after every few.
_YOUNG_STORY = 10
_REVIEW_EVERY = 5


@dataclass(slots=True)
class Weaving:
    """What a batch of articles led to. The merges come after the placements, in order."""

    placements: dict[ItemId, Placement] = field(default_factory=dict)
    copies: dict[ItemId, ItemId] = field(default_factory=dict)
    merges: dict[StoryId, StoryId] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)

    def survivor(self, story: StoryId) -> StoryId:
        while story in self.merges:
            story = self.merges[story]
        return story


class Weaver:
    def __init__(self, method: Method, rarity: Rarity) -> None:
        self.rarity = rarity
        self.sizes: Counter[StoryId] = Counter()
        self._method = method
        self._copies = Copies()
        self._window = Window()
        self._apart: defaultdict[StoryId, set[StoryId]] = defaultdict(set)

    def turn_to(self, sketches: Sequence[Sketch], *, posts: bool = False) -> list[Slice]:
        """Let go of stories far from these items. Returns the slices of time to `restore` from."""
        slices = slices_for(sketches, undated_go_anywhere=posts)
        missing, stale = self._window.turn_to(slices, len(sketches))
        for story in stale:
            self._method.forget(story)
            self._copies.forget(story)
            del self.sizes[story]
        return missing

    def restore(self, story: StoryId, sketches: Iterable[Sketch]) -> None:
        for sketch in sketches:
            self._add(story, sketch)

    def keep_apart(self, story: StoryId, other: StoryId) -> None:
        self._apart[story].add(other)
        self._apart[other].add(story)

    def weave(self, articles: Sequence[Sketch]) -> Weaving:
        for sketch in articles:
            self.rarity.observe(sketch)
        weaving = Weaving()
        for sketch in articles:
            story = self._place(sketch, weaving)
            if self.sizes[story] <= _YOUNG_STORY or self.sizes[story] % _REVIEW_EVERY == 0:
                self._review(story, weaving)
        edges = {
            (weaving.survivor(edge.story), weaving.survivor(edge.other)): edge.likeness
            for edge in weaving.relations
        }
        weaving.relations = [Relation(a, b, like) for (a, b), like in edges.items() if a != b]
        return weaving

    def link(self, post: Sketch) -> Placement | None:
        """The story that a post's words are about. The story itself stays as it is."""
        match = self._method.match_post(post)
        return replace(match.best, rule="text") if match.best and match.accepted else None

    def _place(self, sketch: Sketch, weaving: Weaving) -> StoryId:
        match = self._method.match_article(sketch)
        if placement := self._copies.original(sketch, match.nearby):
            weaving.copies[sketch.item] = str(placement.nearest)
        elif match.best is None:
            placement = Placement(story_id(sketch.item), "found", 0.0)
        elif match.accepted:
            placement = match.best
        else:
            # The evidence is kept to show how near the best story came.
            placement = replace(match.best, story=story_id(sketch.item), rule="found")
        weaving.placements[sketch.item] = placement
        self._add(placement.story, sketch)
        return placement.story

    def _add(self, story: StoryId, sketch: Sketch) -> None:
        self._method.add(story, sketch)
        self._copies.admit(story, sketch)
        self._window.note(story, sketch)
        self.sizes[story] += 1

    def _review(self, story: StoryId, weaving: Weaving) -> None:
        while True:
            neighbours = self._method.neighbours(story, self._apart.get(story, ()))
            if neighbours.twin is None:
                weaving.relations += neighbours.related
                return
            # The larger keeps its id, since more people will have seen it.
            ended, story = sorted((story, neighbours.twin), key=self.sizes.__getitem__)
            weaving.merges[ended] = story
            for part in (self._method, self._copies, self._window):
                part.merge(ended, story)
            self.sizes[story] += self.sizes.pop(ended)
            for other in self._apart.pop(ended, ()):
                self.keep_apart(story, other)
