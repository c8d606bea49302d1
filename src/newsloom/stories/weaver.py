"""The two rules, join and found, and the merge pass, for the stories of one language."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count

from newsloom.identity import story_id
from newsloom.records import ItemId, Placement, Relation, StoryId
from newsloom.stories.copies import Copies
from newsloom.stories.method import Method, Reviewer, Twins
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch
from newsloom.stories.window import Window

# Articles that arrive together are weighed together, so a larger batch gives better stories.
BATCH_SIZE = 256


@dataclass(slots=True)
class Weaving:
    """What a batch of articles led to. `merges` maps each story that ended to its survivor."""

    placements: dict[ItemId, Placement] = field(default_factory=dict)
    merges: dict[StoryId, StoryId] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)

    def survivor(self, story: StoryId) -> StoryId:
        while story in self.merges:
            story = self.merges[story]
        return story

    def settle(self, founded: Container[StoryId], relations: Iterable[Relation]) -> None:
        """Name every story by its survivor. One that ended in its own batch needs no redirect."""
        for item, placement in self.placements.items():
            self.placements[item] = replace(placement, story=self.survivor(placement.story))
        edges = (replace(edge, other=self.survivor(edge.other)) for edge in relations)
        self.relations = [edge for edge in edges if edge.story != edge.other]
        self.merges = {ended: self.survivor(ended) for ended in self.merges if ended not in founded}


class Weaver:
    def __init__(self, method: Method, rarity: Rarity) -> None:
        self.rarity = rarity
        self.sizes: Counter[StoryId] = Counter()
        self._method = method
        self._copies = Copies()
        self._window = Window()
        self._apart: defaultdict[StoryId, set[StoryId]] = defaultdict(set)

    def turn_to(self, sketches: Sequence[Sketch]) -> list[int]:
        """Let go of stories far from these items. Returns the days to `restore` from."""
        missing, stale = self._window.turn_to(sketches)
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
            self._place(sketch, weaving)
        if isinstance(self._method, Reviewer):
            self._merge_pass(self._method, weaving)
        return weaving

    def link(self, post: Sketch) -> Placement | None:
        """The story that a post's words are about. The story itself stays as it is."""
        match = self._method.match_post(post)
        return replace(match.best, rule="text") if match.best and match.accepted else None

    def _place(self, sketch: Sketch, weaving: Weaving) -> None:
        match = self._method.match_article(sketch)
        if beside_original := self._copies.original(sketch, match.nearby):
            placement = beside_original
        elif match.best is None:
            placement = Placement(story_id(sketch.item), "found", 0.0)
        elif match.accepted:
            placement = match.best
        else:
            # The evidence is kept to show how near the best story came.
            placement = replace(match.best, story=story_id(sketch.item), rule="found")
        weaving.placements[sketch.item] = placement
        self._add(placement.story, sketch)

    def _add(self, story: StoryId, sketch: Sketch) -> None:
        self._method.add(story, sketch)
        self._copies.admit(story, sketch)
        self._window.note(story, sketch)
        self.sizes[story] += 1

    def _merge_pass(self, reviewer: Reviewer, weaving: Weaving) -> None:
        """Merge the changed stories with their twins, the surest first.

        An article joins at once only where that is nearly certain. Each doubtful one waits for
        this pass, by when the stories that it is compared with have grown.
        """
        founders = {p.story: item for item, p in weaving.placements.items() if p.rule == "found"}
        births = {story: order for order, story in enumerate(founders)}
        queue: list[tuple[float, int, Twins, list[int]]] = []
        tickets = count()
        related: dict[StoryId, list[Relation]] = {}

        def review(story: StoryId) -> None:
            twins, related[story] = reviewer.review(story, self._apart.get(story, ()))
            if twins:
                sizes = [self.sizes[each] for each in twins.stories]
                heappush(queue, (-twins.score, next(tickets), twins, sizes))

        for story in dict.fromkeys(placement.story for placement in weaving.placements.values()):
            review(story)
        while queue:
            *_, twins, sizes = heappop(queue)
            story, other = twins.stories
            if self.sizes[story] != sizes[0]:
                continue  # It has been merged since, and reviewed again.
            if self.sizes[other] != sizes[1]:
                review(story)
                continue
            # The id that more people have seen survives: one from before this batch, the larger.
            survivor, ended = sorted(
                twins.stories, key=lambda s: (births.get(s, -1), -self.sizes[s])
            )
            if founder := founders.get(ended):
                nearest = reviewer.nearest(ended, within=survivor)
                weaving.placements[founder] = Placement(
                    ended, "join", twins.score, nearest, twins.evidence
                )
            reviewer.merge(ended, survivor)
            self._merge(ended, survivor)
            weaving.merges[ended] = survivor
            related.pop(ended, None)
            review(survivor)
        weaving.settle(founders, [edge for edges in related.values() for edge in edges])

    def _merge(self, ended: StoryId, survivor: StoryId) -> None:
        self._copies.merge(ended, survivor)
        self._window.merge(ended, survivor)
        self.sizes[survivor] += self.sizes.pop(ended)
        for other in self._apart.pop(ended, ()):
            self.keep_apart(survivor, other)
