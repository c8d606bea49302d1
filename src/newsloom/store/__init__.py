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
    Expired,
    Failure,
    ItemFilter,
    Lease,
    LeaseLostError,
    Pending,
    QueueDepth,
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
    "Expired",
    "Failure",
    "ItemFilter",
    "Lease",
    "LeaseLostError",
    "Pending",
    "QueueDepth",
    "Shelf",
    "Stage",
    "Store",
    "StoreError",
    "StoryChanges",
    "StoryFilter",
    "StoryOrder",
    "Update",
]
