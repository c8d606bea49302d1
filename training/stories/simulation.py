"""Running a desk with a scorer, and noting each comparison beside its right answer."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from newsloom.records import StoryId
from newsloom.settings import ENGLISH_ENCODER
from newsloom.stories.learned.method import LearnedMethod, Weighing
from newsloom.stories.learned.profile import Profile
from newsloom.stories.learned.scorer import Decision, Scorer
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch
from newsloom.stories.weaver import BATCH_SIZE, Weaver, Weaving
from training.stories.desks import Desk
from training.stories.sketches import SketchCache


@dataclass
class Examples:
    """Blocks of rows: the evidence, the days apart, the right answer, and how much it matters."""

    articles: list[np.ndarray] = field(default_factory=list)
    posts: list[np.ndarray] = field(default_factory=list)


@dataclass(frozen=True)
class Outcome:
    stories: list[StoryId]
    # For each post: its true story, the best story's score, and whether that is the right one.
    links: list[tuple[str | None, float, bool]]
    examples: Examples


class _RecordingMethod(LearnedMethod):
    def __init__(self, scorer: Scorer, rarity: Rarity, encoder: str | None, desk: Desk) -> None:
        super().__init__(scorer, rarity, encoder)
        self.examples = Examples()
        # For each item and story, how many articles of each true story and labelled day it has.
        self.truth: defaultdict[str, Counter] = defaultdict(Counter)
        for row in (*desk.articles, *desk.posts):
            day = row.item.time if desk.same_day_only else None
            self.truth[row.item.id] = Counter([(row.story, day)])

    def add(self, story: StoryId, sketch: Sketch) -> None:
        super().add(story, sketch)
        self.truth[story].update(self.truth[sketch.item])

    def merge(self, ended: StoryId, survivor: StoryId) -> None:
        super().merge(ended, survivor)
        self.truth[survivor].update(self.truth[ended])

    def weigh(self, name: str, subject: Profile, decision: Decision, *, timeless: bool) -> Weighing:
        weighing = super().weigh(name, subject, decision, timeless=timeless)
        own, theirs = self.truth[name], [self.truth[story] for story in weighing.stories]
        pairs, right = np.array([_pairs(own, other) for other in theirs]).reshape(-1, 2).T
        share = right / pairs.clip(min=1)
        # A post is well placed in any story that has its event; a wrong merge costs many pairs.
        answers = np.sqrt(share) if decision == "link" else share
        stakes = np.ones(len(pairs)) if decision == "link" else np.sqrt(pairs)
        block = np.column_stack([weighing.evidence, weighing.days_apart, answers, stakes])
        (self.examples.posts if decision == "link" else self.examples.articles).append(
            block[pairs > 0].astype(np.float32)
        )
        return weighing


def _pairs(first: Counter, second: Counter) -> tuple[int, int]:
    """How many pairs across the two are labelled, and how many of those are of one story."""
    labelled = sum(n * m for (_, a), n in first.items() for (_, b), m in second.items() if a == b)
    return labelled, sum(n * second[label] for label, n in first.items())


def weave_desk(
    weaver: Weaver, desk: Desk, cache: SketchCache, batch: int = BATCH_SIZE
) -> list[StoryId]:
    """The story of each of the desk's articles."""
    sketches = sorted((cache[row.item] for row in desk.articles), key=lambda sketch: sketch.time)
    history = Weaving()
    for start in range(0, len(sketches), batch):
        weaving = weaver.weave(sketches[start : start + batch])
        history.placements |= weaving.placements
        history.merges |= weaving.merges
    return [history.survivor(history.placements[row.item.id].story) for row in desk.articles]


def simulate(
    desk: Desk, scorer: Scorer, cache: SketchCache, *, encoded: bool, batch: int = BATCH_SIZE
) -> Outcome:
    rarity = Rarity()
    method = _RecordingMethod(scorer, rarity, ENGLISH_ENCODER if encoded else None, desk)
    stories = weave_desk(Weaver(method, rarity), desk, cache, batch)
    links = []
    for row in desk.posts:
        sketch = cache[row.item]
        best = method.match_post(sketch).best if sketch.lang == "en" else None
        is_right = best is not None and method.truth[best.story][row.story, None] > 0
        links.append((row.story, best.score if best else 0.0, is_right))
    return Outcome(stories, links, method.examples)
