"""A desk that keeps items for so many days does not collect older ones."""

from datetime import timedelta

from newsloom.records import Item


def is_too_old(item: Item, keep_days: int | None) -> bool:
    """An item that is dated only to the day, month or year may be from its very end."""
    if keep_days is None or item.published is None:
        return False
    return item.first_seen - item.published.end > timedelta(days=keep_days)
