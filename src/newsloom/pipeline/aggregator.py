"""The last stage: bringing each changed story up to date."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from newsloom.aggregate import Tally, unpack_tally
from newsloom.phrases import Background, PhraseReader, Tags, unpack_tags
from newsloom.phrases.background import STORIES_REMEMBERED
from newsloom.pipeline.attempts import OUTAGES, CrashGuard
from newsloom.pipeline.pace import Pace
from newsloom.pipeline.timing import timed
from newsloom.records import Article, ItemId, Story, StoryId
from newsloom.store import Store, StoryChanges

_STORIES_AT_ONCE = 200
_ARTICLES_AT_ONCE = 256
# Describing a story reads all its posts. With so many, further posts alone must wait for a `Pace`.
_MANY_POSTS = 2000

_log = logging.getLogger(__name__)


class Aggregator:
    def __init__(self, store: Store, reader: PhraseReader) -> None:
        self._store = store
        self._reader = reader
        self._guard = CrashGuard(store, "aggregate")
        self._paces: dict[StoryId, Pace] = {}

    def catch_up(self, *, only_urgent: bool = False) -> int:
        """Aggregate a batch of changed stories, and count them."""
        found = self._store.changed_stories(_STORIES_AT_ONCE, only_urgent=only_urgent)
        self._paces = {story: pace for story, pace in self._paces.items() if not pace.is_rested}
        changed = {c.story: c for c in found if c.new_articles or c.story not in self._paces}
        if changed:
            with timed("story", "aggregate", len(changed)):
                self._guard.run(
                    list(changed),
                    lambda stories: self._aggregate([changed[story] for story in stories]),
                    lambda story, reason: self._fail(changed[story], reason),
                )
        return len(changed)

    def _aggregate(self, changed: Sequence[StoryChanges]) -> None:
        tallied = []
        # All are noted before any is described, so that each is set against the others.
        for changes in changed:
            with self._setting_aside_on_failure(changes):
                tally = self._tally(changes)
                tally.note_in(self._backgrounds[tally.lang], changes.story)
                tallied.append((changes, tally))
        results = []
        for changes, tally in tallied:
            with self._setting_aside_on_failure(changes):
                results.append((changes, self._describe(changes.story, tally), tally.pack()))
        if results:
            self._store.save_stories(results)

    def _describe(self, story: StoryId, tally: Tally) -> Story:
        ids, pace = self._store.members(story, "post"), Pace()
        if len(ids) >= _MANY_POSTS:
            self._paces[story] = pace
        with pace.working():
            return tally.story(story, self._store.posts(ids), self._backgrounds[tally.lang])

    @contextmanager
    def _setting_aside_on_failure(self, changes: StoryChanges) -> Iterator[None]:
        try:
            yield
        except OUTAGES:
            raise
        except Exception as error:
            self._fail(changes, repr(error))

    def _fail(self, changes: StoryChanges, error: str) -> None:
        _log.warning("The story %s failed at the aggregate stage: %s", changes.story, error)
        self._store.fail_story(changes, error)

    def _tally(self, changes: StoryChanges) -> Tally:
        reader = self._reader
        tally, new = unpack_tally(changes.tally, reader.recipe), changes.new_articles
        # A tally cannot subtract, so it starts again when an article has left the story.
        if tally is None or tally.coverage.articles + len(new) != changes.articles:
            tally = Tally(reader.recipe, reader.method)
            new = self._store.members(changes.story, "article")
        for article, tags in self._tagged(new):
            tally.add(article, tags)
        return tally

    def _tagged(self, ids: Sequence[ItemId]) -> Iterator[tuple[Article, Tags]]:
        """An article that was tagged under other settings is read again."""
        for start in range(0, len(ids), _ARTICLES_AT_ONCE):
            batch = ids[start : start + _ARTICLES_AT_ONCE]
            articles = self._store.articles(batch)
            tags = {
                id: unpacked
                for id, packed in self._store.attachments("tags", batch).items()
                if (unpacked := unpack_tags(packed, self._reader.recipe))
            }
            if stale := [article for article in articles if article.id not in tags]:
                tags.update(zip([a.id for a in stale], self._reader.read(stale), strict=True))
            yield from ((article, tags[article.id]) for article in articles)

    @cached_property
    def _backgrounds(self) -> defaultdict[str, Background]:
        """One for each language, begun from the stories that the store has."""
        backgrounds: defaultdict[str, Background] = defaultdict(Background)
        for story, packed in reversed(self._store.hottest_tallies(STORIES_REMEMBERED)):
            if tally := unpack_tally(packed, self._reader.recipe):
                tally.note_in(backgrounds[tally.lang], story)
        return backgrounds
