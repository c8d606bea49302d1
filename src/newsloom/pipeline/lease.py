"""Becoming and staying the one process that does a duty, such as deciding stories."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import psutil

from newsloom.store import Duty, Lease, Store, StoreError

LEASE_TIME = timedelta(seconds=20)


class Tenure:
    """Holds the lease from `acquire` until `release`, renewing it in the background.

    A holder may lose it unawares, so the store refuses writes with an old token.
    """

    def __init__(self, store: Store, duty: Duty, lease_time: timedelta = LEASE_TIME) -> None:
        self._store = store
        self._duty = duty
        self._lease_time = lease_time
        self._lease: Lease | None = None
        self._last_taken: tuple[str, int] | None = None
        self._lock = threading.Lock()
        self._released = threading.Event()

    @property
    def is_held(self) -> bool:
        """As far as this process knows."""
        return self._lease is not None

    def acquire(self) -> int | None:
        """The token, or None while another process holds the lease."""
        with self._lock:
            if self._lease is None:
                held = self._store.lease(self._duty)
                # It may still be this tenure's own, if the store was down when it was given back.
                if (
                    held is None
                    or _has_lapsed(held)
                    or (held.holder, held.token) == self._last_taken
                ):
                    self._take(held)
            return self._lease.token if self._lease else None

    def seize(self) -> int:
        """Take the lease from whoever holds it, who then waits as a standby does."""
        with self._lock:
            while self._lease is None:
                self._take(self._store.lease(self._duty))
            return self._lease.token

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
            self._last_taken = holder, lease.token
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


@contextmanager
def seized(store: Store, duty: Duty) -> Iterator[Store]:
    """The store fenced for a command that takes the duty for a while from whoever has it."""
    tenure = Tenure(store, duty)
    try:
        yield store.fenced(duty, tenure.seize())
    finally:
        tenure.release()


def holder_of(store: Store, duty: Duty) -> str | None:
    """The host and the process id of whoever has the duty now."""
    lease = store.lease(duty)
    return None if lease is None or _has_lapsed(lease) else lease.holder


def _has_lapsed(lease: Lease) -> bool:
    return lease.expires <= datetime.now(UTC) or _has_died(lease.holder)


def _has_died(holder: str) -> bool:
    """Spares the command after a crash from waiting for the lease to run out."""
    host, _, process = holder.rpartition(" ")
    if host != socket.gethostname():
        return False
    try:
        return bool(psutil.Process(int(process)).status() == psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)
