"""Sessions and API tokens: secrets that stand for a user. Only their hashes are stored."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from newsloom.accounts.roles import ROLES, Role, includes
from newsloom.accounts.users import User, Users
from newsloom.store import Shelf, Store

_ID_LENGTH = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class Grant:
    """A session or a token. `role` is the most that it gives, whatever its user's becomes."""

    id: str
    user: str
    role: Role
    label: str
    made: datetime
    expires: datetime
    stamp: str = field(repr=False)

    def holds(self, user: User, now: datetime) -> bool:
        return self.stamp == user.stamp and now < self.expires


@dataclass(frozen=True, slots=True)
class Caller:
    """Whom a request is from. `csrf` is what the forms of that session must carry."""

    name: str
    role: Role
    csrf: str = field(repr=False)

    def may_act_as(self, role: Role) -> bool:
        return includes(self.role, role)

    def has_csrf(self, sent: str) -> bool:
        return hmac.compare_digest(self.csrf.encode(), sent.encode(errors="replace"))


class Grants:
    def __init__(self, store: Store, name: str, users: Users) -> None:
        self._shelf = Shelf(store, name, Grant)
        self._users = users

    def issue(
        self, user: User, role: Role, label: str, now: datetime, lifetime: timedelta
    ) -> tuple[str, Grant]:
        """The secret, which cannot be had again, and its record."""
        secret = f"nl_{secrets.token_urlsafe(32)}"
        key = _hash(secret)
        grant = Grant(
            id=key[:_ID_LENGTH],
            user=user.name,
            role=role,
            label=label,
            made=now,
            expires=now + lifetime,
            stamp=user.stamp,
        )
        stored = self._shelf.last()
        ended = stored.keys() - self._holding(stored, now).keys()
        self._shelf.put_many({**dict.fromkeys(ended), key: grant})
        return secret, grant

    def caller(self, secret: str, now: datetime) -> Caller | None:
        grant = self._shelf.get(_hash(secret))
        user = self._users.find(grant.user) if grant else None
        if not (grant and user and grant.holds(user, now)):
            return None
        csrf = hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()
        return Caller(user.name, min(user.role, grant.role, key=ROLES.index), csrf)

    def in_force(self, now: datetime, user: str | None = None) -> list[Grant]:
        """Everyone's or one user's, oldest first."""
        grants = self._holding(self._shelf.last(), now).values()
        chosen = (grant for grant in grants if user in (None, grant.user))
        return sorted(chosen, key=lambda grant: grant.made)

    def end(self, secret: str) -> None:
        self._shelf.put(_hash(secret), None)

    def revoke(self, id: str) -> bool:
        keys = [key for key, grant in self._shelf.last().items() if grant.id == id]
        self._shelf.put_many(dict.fromkeys(keys))
        return bool(keys)

    def _holding(self, grants: dict[str, Grant], now: datetime) -> dict[str, Grant]:
        users = {user.name: user for user in self._users.all()}
        return {
            key: grant
            for key, grant in grants.items()
            if grant.user in users and grant.holds(users[grant.user], now)
        }


def _hash(secret: str) -> str:
    """256 random bits need no salt and no stretching."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
