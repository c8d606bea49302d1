"""Becoming and staying the one process that does a duty, such as deciding stories."""

import os
import socket
import threading
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import psutil

from newsloom.store import Duty, Lease, Store, StoreError

LEASE_TIME = timedelta(seconds=20)


class Tenure:
    """Holds the lease from `acquire` until `release`, renewing it in the background.

    The story writer may lose it unawares: the store refuses decisions with an old token.
    """

    def __init__(self, store: Store, duty: Duty, lease_time: timedelta = LEASE_TIME) -> None:
        self._store = store
        self._duty = duty
        self._lease_time = lease_time
        self._lease: Lease | None = None
        self._lock = threading.Lock()
        self._released = threading.Event()

    def acquire(self) -> int | None:
        """The token, or None while another process holds the lease."""
        with self._lock:
            if self._lease is None:
                held = self._store.lease(self._duty)
                if held is None or held.expires <= datetime.now(UTC) or _has_died(held.holder):
                    self._take(held)
            return self._lease.token if self._lease else None

    def seize(self) -> None:
        """Take the lease from whoever holds it, who then waits as a standby does."""
        with self._lock:
            while self._lease is None:
                self._take(self._store.lease(self._duty))

    def release(self) -> None:
        with self._lock:
            self._released.set()
            # If this cannot be written, the lease runs out by itself.
            with suppress(StoreError):
                self._extend(timedelta(0))
            self._lease = None

    def _take(self, held: Lease | None) -> None:
        holder = f"{socket.gethostname()} {os.getpid()}"
        lease = Lease(holder, held.token + 1 if held else 1, datetime.now(UTC) + self._lease_time)
        if self._store.swap_lease(self._duty, held, lease):
            self._lease, self._released = lease, threading.Event()
            threading.Thread(target=self._renew, args=[self._released], daemon=True).start()

    def _renew(self, released: threading.Event) -> None:
        while not released.wait(self._lease_time.total_seconds() / 4):
            with self._lock, suppress(StoreError):
                if not self._extend(self._lease_time):
                    return

    def _extend(self, time: timedelta) -> bool:
        if self._lease:
            extended = replace(self._lease, expires=datetime.now(UTC) + time)
            is_held = self._store.swap_lease(self._duty, self._lease, extended)
            self._lease = extended if is_held else None
        return self._lease is not None


def _has_died(holder: str) -> bool:
    """Spares the command after a crash from waiting for the lease to run out."""
    host, _, process = holder.rpartition(" ")
    if host != socket.gethostname():
        return False
    try:
        return bool(psutil.Process(int(process)).status() == psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)
