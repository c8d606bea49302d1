"""What a source's edit makes of an item."""

from dataclasses import fields, replace
from typing import Any

from newsloom.records import Item, Post
from newsloom.store.values import Edits


def wording(item: Item) -> tuple[str | None, str]:
    """The title, which a post lacks, and the text."""
    return getattr(item, "title", None), item.text


def edited(item: Item, edits: Edits) -> tuple[Item, bool]:
    """The item as it now is, and whether its wording has changed."""
    own = {field.name for field in fields(item)}
    changes: dict[str, Any] = {name: value for name, value in edits.items() if name in own}
    is_reworded = wording(replace(item, **changes)) != wording(item)
    if is_reworded and isinstance(item, Post):
        changes |= {"share": None, "sentiment": None}
    return replace(item, **changes), is_reworded
