"""Following the aggregator: each saved story's stances and moods, from a sample of it."""

import logging
import time
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from operator import attrgetter

from cachetools import LRUCache

from newsloom.aggregate.stances import stances
from newsloom.pipeline.attempts import OUTAGES
from newsloom.pipeline.duties import DutyLoop, Step
from newsloom.pipeline.moods import DeskMoods
from newsloom.pipeline.pace import Pace
from newsloom.records import Appraisal, Article, Post, Reaction, Sentiment, Story, StoryId
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import Scorer
from newsloom.sentiment.shares import ShareDetector
from newsloom.settings import Settings
from newsloom.store import Shelf, Store
from newsloom.store.shelves import appraisals

_FEWEST_PUBLISHERS = 5
_STORIES_LOOKED_AT = 50
_STORIES_APPRAISED = 4
_ARTICLES_SAMPLED = 40
_POSTS_SAMPLED = 1000
# In a story of mostly shares, this many posts are read to find those with words of their own.
_POSTS_READ = 5000
_STORIES_GIVEN_NEW_MOODS = 200
_SECONDS_BETWEEN_MOOD_CHECKS = 60
# A story that has not been saved again for so long is taken to have stopped growing.
_SECONDS_TO_SETTLE = 10
_PASSAGES_CACHED = 20_000
_CURSOR = "appraiser"

_log = logging.getLogger(__name__)


def appraisal_duty(store: Store, scorer: Scorer, settings: Settings) -> DutyLoop:
    """A duty of its own, so that neither its cost nor a missing model holds up the news."""

    def begin(token: int) -> Step:
        fenced = store.fenced("appraisal", token)
        return Appraiser(fenced, scorer, DeskMoods(fenced, settings)).step

    return DutyLoop(store, "appraisal", begin)


def appraised_up_to(store: Store) -> int:
    """The serial number of the last saved story that has been dealt with."""
    return _cursors(store).get(_CURSOR) or 0


class Appraiser:
    def __init__(self, store: Store, scorer: Scorer, moods: DeskMoods) -> None:
        self._store = store
        self._scorer = _CachingScorer(scorer)
        self._moods = moods
        self._appraisals = appraisals(store)
        self._pace = Pace()
        self._check_moods_at = 0.0
        # The last serial number as it was at recent times, oldest first.
        self._serials = deque([(time.monotonic(), 0)])

    def step(self) -> bool:
        """Appraise a few stories. False if there were none, or if it is making way for items."""
        if time.monotonic() >= self._check_moods_at and self._has_turn():
            self._check_moods_at = time.monotonic() + _SECONDS_BETWEEN_MOOD_CHECKS
            with self._pace.working():
                if self._moods.update(datetime.now(UTC)):
                    self._renew_moods()
        done, last = appraised_up_to(self._store), self._store.last_serial()
        if done < (settled := self._settled(last)):
            self._appraise_some(done, settled)
        elif done < last and self._has_turn():
            with self._pace.working():
                self._appraise_some(done, last)
        else:
            return False
        return True

    def _has_turn(self) -> bool:
        return self._pace.is_rested or not self._store.has_waiting_items()

    def _settled(self, last: int) -> int:
        """The serial number up to which stories have settled, so that no work on them is wasted."""
        now, serials = time.monotonic(), self._serials
        serials.append((now, last))
        while len(serials) > 1 and now - serials[1][0] >= _SECONDS_TO_SETTLE:
            serials.popleft()
        return serials[0][1]

    def _appraise_some(self, after: int, up_to: int) -> None:
        saved = self._store.saved_stories(after, _STORIES_LOOKED_AT)
        reached = min(saved[-1][0], up_to) if saved else up_to
        results: dict[StoryId, Appraisal | None] = {}
        small = []
        for serial, story in saved:
            if serial > up_to:
                break
            if _is_large_enough(story):
                results[story.id] = self._appraise(story)
            else:
                small.append(story.id)
            if len(results) == _STORIES_APPRAISED:
                reached = serial
                break
        # A split can leave a story too small for the appraisal that it had.
        self._appraisals.put_many(results | dict.fromkeys(self._appraisals.get_many(small)))
        _cursors(self._store).put(_CURSOR, reached)

    def _appraise(self, story: Story) -> Appraisal | None:
        try:
            articles, remarks = self._sample(story)
            return Appraisal(
                stances=tuple(stances(story, articles, remarks, self._scorer)),
                moods=self._moods.of(remarks, story.lang),
            )
        except OUTAGES:
            raise
        except Exception:
            _log.exception("The story %s could not be appraised", story.id)
            return None

    def _renew_moods(self) -> None:
        """The other stories get the new model's moods when they next change."""
        hottest = self._store.stories("heat", _STORIES_GIVEN_NEW_MOODS)
        known = self._appraisals.get_many([story.id for story in hottest if story.posts])
        for story in hottest:
            if story.id in known:
                moods = self._moods.of(self._sample(story)[1], story.lang)
                self._appraisals.put(story.id, replace(known[story.id], moods=moods))

    def _sample(self, story: Story) -> tuple[list[Article], list[tuple[Post, str]]]:
        """Some articles, and some posts with their authors' own words.

        Ids are hashes, so the lowest are a random sample that changes little as the story grows.
        """
        store, by_id = self._store, attrgetter("id")
        articles = store.articles(sorted(store.members(story.id, "article"))[:_ARTICLES_SAMPLED])
        ids = sorted(store.members(story.id, "post"))[:_POSTS_READ]
        posts: list[Post] = []
        for start in range(0, len(ids), _POSTS_SAMPLED):
            if len(posts) < _POSTS_SAMPLED:
                read = store.posts(ids[start : start + _POSTS_SAMPLED])
                posts += sorted((post for post in read if post.share is None), key=by_id)
        detector = ShareDetector(articles if posts else ())
        remarks = [(post, detector.voice(post).own_words) for post in posts[:_POSTS_SAMPLED]]
        return sorted(articles, key=by_id), [remark for remark in remarks if remark[1]]


def _cursors(store: Store) -> Shelf[int]:
    return Shelf(store, "cursors", int)


def _is_large_enough(story: Story) -> bool:
    reports = story.independent_publishers or story.articles - story.copies
    # A language may have a model of moods and none of tone.
    voices = story.reaction.sample + story.reaction.unscored
    return reports >= _FEWEST_PUBLISHERS or voices >= Reaction.SMALLEST_SAMPLE


class _CachingScorer:
    """Asks the scorer only about the passages that a growing story's sample has gained."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._answers: LRUCache[tuple[str, Passage], Sentiment] = LRUCache(_PASSAGES_CACHED)

    def languages(self) -> Collection[str]:
        return self._scorer.languages()

    def score(self, lang: str, passages: Sequence[Passage]) -> list[Sentiment]:
        answers = {p: self._answers[lang, p] for p in passages if (lang, p) in self._answers}
        if new := [passage for passage in passages if passage not in answers]:
            answers.update(zip(new, self._scorer.score(lang, new), strict=True))
        self._answers.update(((lang, passage), answers[passage]) for passage in new)
        return [answers[passage] for passage in passages]
