"""How many requests one host is sent at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

REQUESTS_PER_HOST = 4
MOST_REQUESTS_PER_HOST = 32
_QUEUED_PER_SLOT = 25
_OVERDUE_SECONDS = 2.0


class HostSlots:
    """A few for a news site, and more for a host whose queue shows it to serve hundreds of feeds.

    A request that is overdue runs on without its slot, so stalled ones cannot hold them all.
    """

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(REQUESTS_PER_HOST)
        self._size = REQUESTS_PER_HOST
        self._queued = 0

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        self._queued += 1
        if self._size < min(self._queued // _QUEUED_PER_SLOT, MOST_REQUESTS_PER_HOST):
            self._size += 1
            self._free.release()
        try:
            await self._free.acquire()
        finally:
            self._queued -= 1
        held = True

        def give_back() -> None:
            nonlocal held
            if held:
                held = False
                self._free.release()

        overdue = asyncio.get_running_loop().call_later(_OVERDUE_SECONDS, give_back)
        try:
            yield
        finally:
            overdue.cancel()
            give_back()
