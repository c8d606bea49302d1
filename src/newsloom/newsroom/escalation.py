"""When a story has become a bigger one than it was."""

_LEAST_GAIN = 3


def has_escalated(publishers_before: int, publishers_now: int) -> bool:
    """Twice the independent publishers, and at least three more: 1, 4, 8, 16."""
    return publishers_now >= max(2 * publishers_before, publishers_before + _LEAST_GAIN)
