"""The last stage: bringing each changed story up to date."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from newsloom.aggregate import Tally, unpack_tally
from newsloom.phrases import Background, PhraseReader, Tags, unpack_tags
from newsloom.phrases.background import STORIES_REMEMBERED
from newsloom.pipeline.deaths import Deaths
from newsloom.pipeline.faults import OUTAGES
from newsloom.pipeline.timing import timed
from newsloom.records import Article, ItemId
from newsloom.store import Store, StoryChanges

_STORIES_AT_ONCE = 200
_ARTICLES_AT_ONCE = 256

_log = logging.getLogger(__name__)


class Aggregator:
    def __init__(self, store: Store, reader: PhraseReader) -> None:
        self._store = store
        self._reader = reader
        self._deaths = Deaths(store, "aggregate")

    def catch_up(self, *, only_urgent: bool = False) -> int:
        """Aggregate a batch of changed stories, and count them."""
        found = self._store.changed_stories(_STORIES_AT_ONCE, only_urgent=only_urgent)
        if changed := {changes.story: changes for changes in found}:
            with timed("story", "aggregate", len(changed)):
                self._deaths.run(
                    list(changed),
                    lambda stories: self._aggregate([changed[story] for story in stories]),
                    lambda story, reason: self._fail(changed[story], reason),
                )
        return len(changed)

    def _aggregate(self, changed: Sequence[StoryChanges]) -> None:
        store = self._store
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
                posts = store.posts(store.members(changes.story, "post"))
                story = tally.story(changes.story, posts, self._backgrounds[tally.lang])
                results.append((changes, story, tally.pack()))
        if results:
            store.save_stories(results)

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
