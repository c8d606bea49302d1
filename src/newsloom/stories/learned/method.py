"""Candidates from the index, evidence against each whole story, and the scorer's decision."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from newsloom.records import ItemId, Placement, Relation, StoryId
from newsloom.stories.days import REACH_DAYS
from newsloom.stories.learned.evidence import FEATURES, evidence
from newsloom.stories.learned.index import StoryIndex
from newsloom.stories.learned.profile import Floats, Profile
from newsloom.stories.learned.scorer import Decision, Scorer
from newsloom.stories.method import NO_MATCH, Match, Twins
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch

# A post's few words rank the stories less well than an article's.
_CANDIDATES: dict[Decision, int] = {"join": 12, "merge": 12, "link": 24}
_QUERY_TERMS = 20
_INDEXED_TERMS = 40
_EXEMPLARS = 4
_SHOWN = {name: FEATURES.index(name) for name in ("words", "lead", "names", "numbers", "meaning")}
_WORDS, _MEANING = _SHOWN["words"], _SHOWN["meaning"]
_LEAST_RELATED = 0.2
_MOST_RELATED = 3


@dataclass(frozen=True, slots=True)
class Weighing:
    """A subject against its candidates. The arrays have a row for each story."""

    stories: Sequence[StoryId]
    evidence: Floats
    days_apart: Floats
    probabilities: Floats

    def shown(self, row: int) -> dict[str, float]:
        """The evidence that is kept for an editor to read."""
        found = self.evidence[row].tolist()
        shown = {name: round(found[column], 3) for name, column in _SHOWN.items() if found[column]}
        return shown | {"days_apart": round(float(self.days_apart[row]), 2)}


class LearnedMethod:
    def __init__(
        self, scorer: Scorer, rarity: Rarity, encoder: str | None, threshold: float | None = None
    ) -> None:
        self._scorer = scorer
        self._thresholds = dict(scorer.thresholds)
        if threshold is not None:
            self._thresholds |= {
                "join": max(threshold, self._thresholds["join"]),
                "merge": threshold,
            }
        self._rarity = rarity
        self._encoder = encoder
        self._stories: dict[StoryId, Profile] = {}
        # A story's latest articles, kept to name the one that a newcomer is nearest to.
        self._exemplars: dict[StoryId, list[tuple[ItemId, Profile]]] = {}
        self._index = StoryIndex()
        self._unindexed: dict[StoryId, None] = {}
        # An article is added right after it is matched, and needs the same profile.
        self._matched: dict[ItemId, Profile] = {}

    def add(self, story: StoryId, sketch: Sketch) -> None:
        profile = self._matched.pop(sketch.item, None) or self._profile(sketch)
        self._grow(story, profile, [(sketch.item, profile)])

    def forget(self, story: StoryId) -> None:
        del self._stories[story], self._exemplars[story]
        self._unindexed.pop(story, None)
        self._index.remove(story)

    def merge(self, ended: StoryId, survivor: StoryId) -> None:
        self._grow(survivor, self._stories[ended], self._exemplars[ended])
        self.forget(ended)

    def match_article(self, sketch: Sketch) -> Match:
        profile = self._profile(sketch)
        self._matched = {sketch.item: profile}
        return self._match(sketch.item, profile, "join", timeless=False)

    def match_post(self, sketch: Sketch) -> Match:
        return self._match(sketch.item, self._profile(sketch), "link", timeless=not sketch.dated)

    def review(
        self, story: StoryId, apart: Container[StoryId]
    ) -> tuple[Twins | None, list[Relation]]:
        weighing = self.weigh(story, self._stories[story], "merge", timeless=False)
        twins, related = None, []
        likenesses = weighing.evidence[:, [_WORDS, _MEANING]].tolist()
        for row in np.argsort(-weighing.probabilities, kind="stable").tolist():
            other, probability = weighing.stories[row], float(weighing.probabilities[row])
            if twins is None and probability >= self._thresholds["merge"] and other not in apart:
                twins = Twins((story, other), round(probability, 3), weighing.shown(row))
            words, meaning = likenesses[row]
            # Meaning runs much higher than words; its square is on their scale.
            likeness = (words + max(meaning, 0) ** 2) / 2 if meaning else words
            if likeness >= _LEAST_RELATED:
                related.append(Relation(story, other, round(likeness, 3)))
        return twins, related[:_MOST_RELATED]

    def nearest(self, story: StoryId, within: StoryId) -> ItemId:
        return self._nearest(self._stories[story], within)

    def candidates(self, subject: Profile) -> Iterable[StoryId]:
        # Indexing waits for a query, so that restoring a story indexes it once.
        for story in self._unindexed:
            self._index.put(story, self._stories[story].top_terms(_INDEXED_TERMS))
        self._unindexed.clear()
        return self._index.query(subject.top_terms(_QUERY_TERMS))

    def weigh(self, name: str, subject: Profile, decision: Decision, *, timeless: bool) -> Weighing:
        """`name` is the subject's id, as an item or as a story."""
        gaps = (
            (story, 0.0 if timeless else subject.span.gap(self._stories[story].span))
            for story in self.candidates(subject)
            if story != name
        )
        in_reach = ((story, gap) for story, gap in gaps if gap <= REACH_DAYS)
        nearby = dict(islice(in_reach, _CANDIDATES[decision]))
        days_apart = np.array(list(nearby.values()), np.float32)
        rows = evidence(subject, [self._stories[story] for story in nearby])
        network = self._scorer.posts if decision == "link" else self._scorer.articles
        return Weighing(list(nearby), rows, days_apart, network.probabilities(rows, days_apart))

    def _profile(self, sketch: Sketch) -> Profile:
        return Profile.of(sketch, self._rarity, self._encoder)

    def _match(
        self, item: ItemId, subject: Profile, decision: Decision, *, timeless: bool
    ) -> Match:
        weighing = self.weigh(item, subject, decision, timeless=timeless)
        if not weighing.stories:
            return NO_MATCH
        row = int(weighing.probabilities.argmax())
        story, probability = weighing.stories[row], float(weighing.probabilities[row])
        nearest = self._nearest(subject, story)
        best = Placement(story, "join", round(probability, 3), nearest, weighing.shown(row))
        return Match(best, probability >= self._thresholds[decision], weighing.stories)

    def _nearest(self, subject: Profile, story: StoryId) -> ItemId:
        items, profiles = zip(*self._exemplars[story], strict=True)
        if len(items) == 1:
            return str(items[0])
        rows = evidence(subject, profiles)
        return str(items[int((rows[:, _WORDS] + rows[:, _MEANING]).argmax())])

    def _grow(self, story: StoryId, more: Profile, exemplars: list[tuple[ItemId, Profile]]) -> None:
        held = self._stories.get(story)
        self._stories[story] = held + more if held else more
        self._exemplars[story] = (self._exemplars.get(story, []) + exemplars)[-_EXEMPLARS:]
        self._unindexed[story] = None
