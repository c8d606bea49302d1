"""The store is the truth: every record, and the work that each still needs."""

from newsloom.store.protocol import Store
from newsloom.store.shelf import Shelf
from newsloom.store.values import (
    Attachment,
    Changes,
    Counts,
    Decisions,
    Duty,
    Edits,
    Failure,
    ItemFilter,
    Lease,
    LeaseLostError,
    Stage,
    StoreError,
    StoryChanges,
    StoryFilter,
    StoryOrder,
    Update,
)

__all__ = [
    "Attachment",
    "Changes",
    "Counts",
    "Decisions",
    "Duty",
    "Edits",
    "Failure",
    "ItemFilter",
    "Lease",
    "LeaseLostError",
    "Shelf",
    "Stage",
    "Store",
    "StoreError",
    "StoryChanges",
    "StoryFilter",
    "StoryOrder",
    "Update",
]
