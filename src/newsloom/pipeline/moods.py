"""The desk's mood models: named in the settings, or learned from its own posts as they grow."""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from uuid import uuid4

from newsloom.errors import NewsloomError
from newsloom.moods import LabelSet, read_labels
from newsloom.records import Post
from newsloom.settings import Settings
from newsloom.store import ItemFilter, Shelf, Store
from newsloom.store.shelves import MoodProgress, mood_progress

if TYPE_CHECKING:
    from newsloom.moods.model import MoodModel

# A model needs so many with a label. A desk with fewer in all is spared loading the kernels.
FEWEST_POSTS = 1000
_MOST_POSTS = 300_000
_POSTS_AT_ONCE = 2000
_GROWTH = 1.25
# Under retention the number of posts stands still while the posts change.
_STALE_AFTER = timedelta(days=7)
_STORIES_FOR_LANGUAGES = 200
# MongoDB's documents hold 16 MB.
_PART_BYTES = 4 * 2**20

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Attempt:
    """What the desk had to learn from. `settings` includes the label file's content."""

    posts: int
    made: datetime
    settings: str = ""

    @property
    def next_try(self) -> int:
        return max(FEWEST_POSTS, math.ceil(_GROWTH * self.posts))

    def outdates(self, last: "_Attempt") -> bool:
        return (
            self.posts >= last.next_try
            or self.settings != last.settings
            or (self.posts != last.posts and self.made - last.made > _STALE_AFTER)
        )


class DeskMoods:
    """MR-SAT's kernels are imported only once there is something for them to do."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings, self._home_language = settings.moods, settings.language
        self._progress = mood_progress(store)
        self._parts = Shelf(store, "mood-models", bytes)
        self._attempts = Shelf(store, "mood-attempts", _Attempt)
        self._models: dict[str, MoodModel | None] = {}

    def of(self, remarks: Sequence[tuple[Post, str]], lang: str) -> dict[str, int]:
        """The authors of these posts by mood; nothing while their language has no model."""
        if remarks and lang not in self._models:
            self._models[lang] = self._load(lang)
        if (model := self._models.get(lang)) is None:
            return {}
        from newsloom.aggregate.moods import moods

        return moods(remarks, lang, model)

    def update(self, now: datetime) -> bool:
        """Learn if that is due, and say whether the models in use may have changed."""
        posts = self._store.counts().posts if self._settings.learn else 0
        labels = read_labels(self._settings.label_file) if posts >= FEWEST_POSTS else {}
        attempt = _Attempt(posts, now, f"{self._settings.model_dump_json()} {labels}")
        if (last := self._attempts.get("last")) and not attempt.outdates(last):
            return False
        if posts >= FEWEST_POSTS:
            hottest = self._store.stories("heat", _STORIES_FOR_LANGUAGES)
            languages = {self._home_language, *(story.lang for story in hottest)}
            for lang in filter(self._settings.learns, languages):
                self._learn(lang, labels, attempt.next_try)
        self._attempts.put("last", attempt)
        return True

    def _learn(self, lang: str, labels: LabelSet, next_try: int) -> None:
        """The language's model is replaced, or withdrawn if it no longer beats chance."""
        from newsloom.moods.learning import learn_moods
        from newsloom.moods.storage import to_bytes

        learned = learn_moods(self._latest_texts(lang), labels, fewest=FEWEST_POSTS)
        content, edition = to_bytes(learned.model) if learned.model else b"", uuid4().hex
        parts = {
            f"{edition}-{start}": content[start : start + _PART_BYTES]
            for start in range(0, len(content), _PART_BYTES)
        }
        progress = MoodProgress(
            labelled=learned.labelled,
            needed=learned.needed,
            next_try=next_try,
            recall=learned.trial.recall if learned.trial else None,
            chance=learned.trial.chance if learned.trial else None,
            parts=tuple(parts),
        )
        # In this order, so that whenever it is cut short the progress names a whole model.
        before = self._progress.get(lang)
        self._parts.put_many(parts)
        self._progress.put(lang, progress)
        self._parts.put_many(dict.fromkeys(before.parts if before else ()))
        self._models[lang] = learned.model

    def _latest_texts(self, lang: str) -> Iterator[str]:
        """Of the posts that are not shares."""
        ids = self._store.search("post", "", _MOST_POSTS, where=ItemFilter(lang=lang))
        for start in range(0, len(ids), _POSTS_AT_ONCE):
            posts = self._store.posts(ids[start : start + _POSTS_AT_ONCE])
            yield from (post.text for post in posts if post.share is None)

    def _load(self, lang: str) -> "MoodModel | None":
        if folder := self._settings.models.get(lang):
            from newsloom.moods.storage import load_model

            return load_model(folder)
        progress = self._progress.get(lang) if self._settings.learn else None
        if progress is None or not progress.parts:
            return None
        from newsloom.moods.storage import from_bytes

        parts = self._parts.get_many(progress.parts)
        try:
            return from_bytes(b"".join(parts.get(key, b"") for key in progress.parts))
        except NewsloomError as error:
            _log.warning("%s The moods are learned again.", error)
            self._attempts.put("last", None)
            return None
