"""Logging in and out, and giving out API tokens."""

from datetime import datetime, timedelta

from argon2 import PasswordHasher

from newsloom.accounts.errors import AccountError, LoginError
from newsloom.accounts.grants import Caller, Grant, Grants
from newsloom.accounts.passwords import Passwords
from newsloom.accounts.roles import ROLES, Role, includes
from newsloom.accounts.throttle import Throttle, client_network
from newsloom.accounts.users import User, Users, normal_name
from newsloom.store import Store

MOST_SESSIONS = 20
MOST_TOKENS = 50
_MOST_TOKEN_DAYS = 3650
_LONGEST_LABEL = 80


class Accounts:
    SESSION_LIFETIME = timedelta(days=14)

    def __init__(self, store: Store, hasher: PasswordHasher | None = None) -> None:
        self._passwords = Passwords(hasher or PasswordHasher())
        self.users = Users(store, self._passwords)
        self._sessions = Grants(store, "sessions", self.users)
        self._tokens = Grants(store, "tokens", self.users)
        self._by_address = Throttle(store, "address", free_failures=20)
        self._by_account = Throttle(store, "account", free_failures=5)
        self._by_regular = Throttle(store, "regular", free_failures=5)

    def log_in(self, name: str, password: str, address: str, now: datetime) -> str:
        """The secret of a new session. The user's oldest give way to it."""
        network = client_network(address)
        user = self._authenticated(normal_name(name), password, network, now)
        self.users.note_login(user.name, network)
        for session in self._sessions.in_force(now, user.name)[: 1 - MOST_SESSIONS]:
            self._sessions.revoke(session.id)
        secret, _ = self._sessions.issue(user, ROLES[-1], network, now, self.SESSION_LIFETIME)
        return secret

    def log_out(self, secret: str) -> None:
        self._sessions.end(secret)

    def session_caller(self, secret: str, now: datetime) -> Caller | None:
        return self._sessions.caller(secret, now)

    def token_caller(self, secret: str, now: datetime) -> Caller | None:
        return self._tokens.caller(secret, now)

    def make_token(
        self, name: str, label: str, days: int, now: datetime, role: Role | None = None
    ) -> tuple[str, Grant]:
        """The secret, which cannot be had again, and its record."""
        user = self.users.named(name)
        role = role or user.role
        if role not in ROLES or not includes(user.role, role):
            raise AccountError(f"A token of {user.name} can have at most the role {user.role}.")
        if not 1 <= days <= _MOST_TOKEN_DAYS:
            raise AccountError(f"A token lasts from 1 to {_MOST_TOKEN_DAYS:,} days, not {days}.")
        if len(label) > _LONGEST_LABEL or not label.isprintable():
            raise AccountError(f"A token's label is one line of up to {_LONGEST_LABEL} characters.")
        if len(self.tokens(now, user.name)) >= MOST_TOKENS:
            raise AccountError(f"{user.name} has {MOST_TOKENS} tokens already. Revoke one first.")
        return self._tokens.issue(user, role, label, now, timedelta(days=days))

    def tokens(self, now: datetime, name: str | None = None) -> list[Grant]:
        """Those in force, of one user or of all, oldest first."""
        return self._tokens.in_force(now, name and normal_name(name))

    def revoke_token(self, id: str) -> None:
        if not self._tokens.revoke(id):
            raise AccountError("No token has that id. `newsloom tokens list` shows them.")

    def _authenticated(self, name: str, password: str, network: str, now: datetime) -> User:
        user = self.users.find(name)
        # With the stamp in it, a new password also lifts the account's wait.
        account = f"{name} {user.stamp if user else ''}"
        # Where the user has logged in before, failures elsewhere do not count.
        is_regular = user is not None and network in user.addresses
        if is_regular:
            throttle, key = self._by_regular, f"{account} {network}"
        else:
            throttle, key = self._by_account, account
            self._by_address.charge(network, now)
        throttle.charge(key, now)
        is_right = self._passwords.verify(user.password_hash if user else None, password)
        if not (user and is_right):
            raise LoginError("The name or the password is wrong.")
        throttle.clear(key)
        if not is_regular:
            self._by_address.refund(network)
        return user
