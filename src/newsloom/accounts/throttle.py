"""Slows the guessing of passwords."""

import hashlib
import ipaddress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from newsloom.accounts.errors import ThrottledError
from newsloom.store import Shelf, Store

_FIRST_WAIT = timedelta(seconds=30)
_LONGEST_WAIT = timedelta(minutes=15)
_DOUBLINGS = 5
_FORGOTTEN_AFTER = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class _Failures:
    count: int
    last: datetime


class Throttle:
    """Keys share 4,096 counters, so invented names and addresses cannot fill the store."""

    def __init__(self, store: Store, name: str, free_failures: int) -> None:
        self._shelf = Shelf(store, f"failed_logins_by_{name}", _Failures)
        self._free_failures = free_failures

    def charge(self, key: str, now: datetime) -> None:
        """Count an attempt as failed beforehand, so that many at once gain nothing."""

        def with_another(failures: _Failures | None) -> _Failures:
            if failures is None or now - failures.last > _FORGOTTEN_AFTER:
                return _Failures(1, now)
            if (excess := failures.count - self._free_failures) >= 0:
                wait = min(_FIRST_WAIT * 2 ** min(excess, _DOUBLINGS), _LONGEST_WAIT)
                if now < failures.last + wait:
                    raise ThrottledError(failures.last + wait - now)
            return _Failures(failures.count + 1, now)

        self._shelf.update(_counter(key), with_another)

    def refund(self, key: str) -> None:
        self._shelf.update(
            _counter(key),
            lambda old: replace(old, count=old.count - 1) if old and old.count > 1 else None,
        )

    def clear(self, key: str) -> None:
        self._shelf.put(_counter(key), None)


def client_network(address: str) -> str:
    """One IPv6 client can choose among all the addresses of a /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _counter(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:3]
