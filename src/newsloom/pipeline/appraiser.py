"""Following the aggregator: the stances in each saved story, from a bounded sample of it."""

import logging
from collections.abc import Collection, Sequence

from cachetools import LRUCache

from newsloom.aggregate.stances import stances
from newsloom.pipeline.faults import OUTAGES
from newsloom.pipeline.pace import Pace
from newsloom.records import Appraisal, ItemId, Kind, Reaction, Sentiment, Story
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import Scorer
from newsloom.sentiment.shares import ShareDetector
from newsloom.store import Shelf, Store
from newsloom.store.appraisals import appraisals

_FEWEST_PUBLISHERS = 3
_STORIES_LOOKED_AT = 200
_STORIES_APPRAISED = 4
_SAMPLE: dict[Kind, int] = {"article": 40, "post": 1000}
_PASSAGES_REMEMBERED = 20_000
_CURSOR = "appraiser"

_log = logging.getLogger(__name__)


class Appraiser:
    """It comes last and apart, so neither its cost nor a missing model holds up the news."""

    def __init__(self, store: Store, scorer: Scorer) -> None:
        self._store = store
        self._scorer = _Remembering(scorer)
        self._appraisals = appraisals(store)
        self._cursors = Shelf(store, "cursors", int)
        self._pace = Pace()

    def reached(self) -> int:
        """The serial number of the last saved story that has been dealt with."""
        return self._cursors.get(_CURSOR) or 0

    def step(self) -> bool:
        """Appraise a few stories. False if there were none, or if it is making way for items."""
        if self.reached() >= self._store.last_serial():
            return False
        if not self._pace.is_rested and self._store.pending():
            return False
        with self._pace.working():
            self._appraise_some()
        return True

    def _appraise_some(self) -> None:
        reached = self._store.last_serial()
        saved = self._store.saved_stories(self.reached(), _STORIES_LOOKED_AT)
        results: dict[str, Appraisal | None] = {}
        appraised = 0
        for serial, story in saved:
            reached = serial
            is_large = _is_large_enough(story)
            results[story.id] = self._appraise(story) if is_large else None
            appraised += is_large
            if appraised == _STORIES_APPRAISED:
                break
        self._appraisals.put_many(results)
        self._cursors.put(_CURSOR, reached)

    def _appraise(self, story: Story) -> Appraisal | None:
        try:
            articles = self._store.articles(self._sample(story, "article"))
            posts = self._store.posts(self._sample(story, "post"))
            detector = ShareDetector(articles if posts else ())
            remarks = [
                (post, own_words)
                for post in sorted(posts, key=lambda post: post.id)
                if post.share is None and (own_words := detector.voice(post).own_words)
            ]
            articles.sort(key=lambda article: article.id)
            return Appraisal(stances=tuple(stances(story, articles, remarks, self._scorer)))
        except OUTAGES:
            raise
        except Exception:
            _log.exception("The story %s could not be appraised", story.id)
            return None

    def _sample(self, story: Story, kind: Kind) -> list[ItemId]:
        # Ids are hashes, so the lowest are a random sample that changes little as the story grows.
        return sorted(self._store.members(story.id, kind))[: _SAMPLE[kind]]


def _is_large_enough(story: Story) -> bool:
    reports = story.independent_publishers or story.articles - story.copies
    authors = story.reaction.sample + story.reaction.unscored
    return reports >= _FEWEST_PUBLISHERS or authors >= Reaction.SMALLEST_SAMPLE


class _Remembering:
    """A scorer that is asked only about the passages that a growing story's sample has gained."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._answers: LRUCache[tuple[str, Passage], Sentiment] = LRUCache(_PASSAGES_REMEMBERED)

    def languages(self) -> Collection[str]:
        return self._scorer.languages()

    def score(self, lang: str, passages: Sequence[Passage]) -> list[Sentiment]:
        answers = {p: self._answers[lang, p] for p in passages if (lang, p) in self._answers}
        if new := [passage for passage in passages if passage not in answers]:
            answers.update(zip(new, self._scorer.score(lang, new), strict=True))
        self._answers.update(((lang, passage), answers[passage]) for passage in new)
        return [answers[passage] for passage in passages]
