"""Where each story's stances and moods are kept."""

from newsloom.records import Appraisal
from newsloom.store.protocol import DocumentStore
from newsloom.store.shelf import Shelf


def appraisals(store: DocumentStore) -> Shelf[Appraisal]:
    """By story id. A story too small to say anything of has none."""
    return Shelf(store, "appraisals", Appraisal)
