"""The last stage: bringing each changed story up to date."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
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
# Describing a story reads all its posts, so one with this many rests unless it gains an article.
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
        """A batch that raises is halved, until the story at fault is alone."""
        try:
            self._store.save_stories(self._results(changed))
        except OUTAGES:
            raise
        except Exception as error:
            if len(changed) == 1:
                self._fail(changed[0], repr(error))
            else:
                self._aggregate(changed[: len(changed) // 2])
                self._aggregate(changed[len(changed) // 2 :])

    def _results(self, changed: Sequence[StoryChanges]) -> list[tuple[StoryChanges, Story, bytes]]:
        tallies = []
        tally_of: dict[ItemId, Tally] = {}
        for changes in changed:
            tally, untallied = self._saved_tally(changes)
            tallies.append((changes, tally))
            tally_of |= dict.fromkeys(untallied, tally)
        for article, tags in self._tagged(list(tally_of)):
            tally_of[article.id].add(article, tags)
        # All are noted before any is described, so that each is set against the others.
        for changes, tally in tallies:
            tally.note_in(self._backgrounds[tally.lang], changes.story)
        return [(c, self._describe(c.story, tally), tally.pack()) for c, tally in tallies]

    def _describe(self, story: StoryId, tally: Tally) -> Story:
        ids, pace = self._store.members(story, "post"), Pace()
        if len(ids) >= _MANY_POSTS:
            self._paces[story] = pace
        with pace.working():
            return tally.story(story, self._store.posts(ids), self._backgrounds[tally.lang])

    def _fail(self, changes: StoryChanges, error: str) -> None:
        _log.warning("The story %s failed at the aggregate stage: %s", changes.story, error)
        self._store.fail_story(changes, error)

    def _saved_tally(self, changes: StoryChanges) -> tuple[Tally, Sequence[ItemId]]:
        """With the articles that it lacks."""
        reader, new = self._reader, changes.new_articles
        empty = Tally(reader.recipe, reader.method)
        tally = unpack_tally(changes.tally, reader.recipe) or empty
        if tally.coverage.articles + len(new) == changes.articles:
            return tally, new
        # A tally cannot subtract, so it starts again when an article has left the story.
        return empty, self._store.members(changes.story, "article")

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
