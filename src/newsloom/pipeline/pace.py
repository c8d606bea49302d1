"""Keeping work that would be outdated at once to a small part of a busy desk's time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

# While items are waiting, a busy story changes with every batch, so whatever describes stories
# rests for this many times as long as it worked.
_REST = 15


class Pace:
    def __init__(self) -> None:
        self._rested_at = 0.0

    @property
    def is_rested(self) -> bool:
        return time.monotonic() >= self._rested_at

    @contextmanager
    def working(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._rested_at = time.monotonic() + _REST * (time.monotonic() - began)
