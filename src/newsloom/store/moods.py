"""Where the desk keeps the mood models that it has learned, and how far it is with each."""

from dataclasses import dataclass

from newsloom.store.protocol import DocumentStore
from newsloom.store.shelf import Shelf


@dataclass(frozen=True, slots=True, kw_only=True)
class MoodProgress:
    """The last try at one language. `parts` are the keys of its model, if it gave one.

    `recall` is the mean share of each mood's held-out posts that was named right.
    """

    labelled: int
    needed: int
    recall: float | None = None
    chance: float | None = None
    parts: tuple[str, ...] = ()


def mood_progress(store: DocumentStore) -> Shelf[MoodProgress]:
    """By language."""
    return Shelf(store, "mood-progress", MoodProgress)


def mood_model_parts(store: DocumentStore) -> Shelf[bytes]:
    return Shelf(store, "mood-models", bytes)
