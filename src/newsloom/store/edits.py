"""What a source's edit makes of an item."""

from dataclasses import fields, replace
from typing import Any

from newsloom.records import Item, Post
from newsloom.store.values import Edits


def edited(item: Item, edits: Edits) -> tuple[Item, bool]:
    """The item as it now is, and whether its wording has changed."""
    own = {field.name for field in fields(item)}
    changes: dict[str, Any] = {name: value for name, value in edits.items() if name in own}
    is_reworded = any(
        changes[name] != getattr(item, name) for name in changes.keys() & {"title", "text"}
    )
    if is_reworded and isinstance(item, Post):
        changes |= {"share": None, "sentiment": None}
    return replace(item, **changes), is_reworded
