"""Looking into JSON of unknown shape without raising."""

from typing import Any, TypeAlias

Json: TypeAlias = Any

# What reading data of another shape than the documented one raises.
SHAPE_ERRORS = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)


def at(holder: Json, *path: str) -> Json:
    """The value at the path, or None if a step of it is missing or not an object."""
    for name in path:
        holder = holder.get(name) if isinstance(holder, dict) else None
    return holder


def first(entries: Json) -> Json:
    """The first of a list, or None if it is empty or no list."""
    return entries[0] if isinstance(entries, list) and entries else None


def has(holder: Json, *names: str) -> bool:
    return isinstance(holder, dict) and all(name in holder for name in names)
