"""The store is the truth: every record, and the work that each still needs."""

from newsloom.store.protocol import Store
from newsloom.store.values import (
    Attachment,
    Changes,
    Counts,
    Decisions,
    Failure,
    Lease,
    LeaseLostError,
    Stage,
    StoreError,
    StoryChanges,
    StoryOrder,
    Update,
)

__all__ = [
    "Attachment",
    "Changes",
    "Counts",
    "Decisions",
    "Failure",
    "Lease",
    "LeaseLostError",
    "Stage",
    "Store",
    "StoreError",
    "StoryChanges",
    "StoryOrder",
    "Update",
]
