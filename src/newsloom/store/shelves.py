"""The shelves that one part of the desk fills and others read."""

from dataclasses import dataclass

from newsloom.records import Appraisal, ItemId
from newsloom.store.protocol import DocumentStore
from newsloom.store.shelf import Shelf


@dataclass(frozen=True, slots=True, kw_only=True)
class MoodProgress:
    """The last try at learning one language. `parts` are the keys of its model, if it gave one.

    There is no trial before `labelled` reaches `needed`. `recall` is the trial's mean share of
    each mood's held-out posts that was named right. The desk tries again at `next_try` posts.
    """

    labelled: int
    needed: int
    next_try: int = 0
    recall: float | None = None
    chance: float | None = None
    parts: tuple[str, ...] = ()


def mood_progress(store: DocumentStore) -> Shelf[MoodProgress]:
    """By language."""
    return Shelf(store, "mood-progress", MoodProgress)


def appraisals(store: DocumentStore) -> Shelf[Appraisal]:
    """Stances and moods, by story id. A story too small to say anything of has none."""
    return Shelf(store, "appraisals", Appraisal)


def article_aliases(store: DocumentStore) -> Shelf[ItemId]:
    """From the id that a changed link would give, to the id that the article has."""
    return Shelf(store, "article-aliases", ItemId)
