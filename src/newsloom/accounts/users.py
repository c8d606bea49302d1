"""The list of users. It is one document, so two changes at once cannot take the last admin."""

import re
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from newsloom.accounts.errors import AccountError
from newsloom.accounts.passwords import Passwords
from newsloom.accounts.roles import ROLES, Role
from newsloom.store import Shelf, Store

MOST_USERS = 500
_LONGEST_NAME = 64
_NAME = re.compile(rf"\w[\w.@+-]{{0,{_LONGEST_NAME - 1}}}")
_ADDRESSES_REMEMBERED = 10
_KEY = "all"


@dataclass(frozen=True, slots=True)
class User:
    """`stamp` changes with the password, and sessions and tokens hold only under their own.

    `addresses` are those of the latest logins.
    """

    name: str
    role: Role
    added: datetime
    password_hash: str = field(repr=False)
    stamp: str = field(repr=False)
    addresses: tuple[str, ...] = field(default=(), repr=False)


def normal_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip()[: _LONGEST_NAME + 1]).casefold()


class Users:
    def __init__(self, store: Store, passwords: Passwords) -> None:
        self._shelf = Shelf(store, "users", dict[str, User])
        self._passwords = passwords

    def all(self) -> list[User]:
        return [user for _, user in sorted(self._by_name().items())]

    def find(self, name: str) -> User | None:
        return self._by_name().get(normal_name(name))

    def named(self, name: str) -> User:
        return _named(self._by_name(), name)

    def add(self, name: str, password: str, role: Role, now: datetime) -> User:
        name = normal_name(name)
        if not _NAME.fullmatch(name):
            raise AccountError(
                f"{name!r} cannot be a user's name. Use up to {_LONGEST_NAME} letters, digits"
                " and . @ + - _, beginning with a letter or a digit."
            )
        user = User(name, _checked(role), now, self._passwords.hash(password), _new_stamp())

        def with_user(users: dict[str, User] | None) -> dict[str, User]:
            users = users or {}
            if name in users:
                raise AccountError(f"There is already a user {name}. Choose another name.")
            if len(users) >= MOST_USERS:
                raise AccountError(f"A desk has at most {MOST_USERS} users. Remove one first.")
            return users | {name: user}

        self._shelf.update(_KEY, with_user)
        return user

    def remove(self, name: str, *, even_last_admin: bool = False) -> None:
        self._change(name, lambda _: None, keep_an_admin=not even_last_admin)

    def set_role(self, name: str, role: Role) -> None:
        self._change(name, lambda user: replace(user, role=_checked(role)))

    def set_password(self, name: str, password: str) -> None:
        """This ends the user's sessions and tokens."""
        hashed = self._passwords.hash(password)
        self._change(name, lambda user: replace(user, password_hash=hashed, stamp=_new_stamp()))

    def note_login(self, name: str, address: str) -> None:
        def with_address(user: User) -> User:
            addresses = tuple(dict.fromkeys((address, *user.addresses)))
            return replace(user, addresses=addresses[:_ADDRESSES_REMEMBERED])

        self._change(name, with_address)

    def _by_name(self) -> dict[str, User]:
        return self._shelf.get(_KEY) or {}

    def _change(
        self, name: str, change: Callable[[User], User | None], *, keep_an_admin: bool = True
    ) -> None:
        def changed(stored: dict[str, User] | None) -> dict[str, User]:
            users = stored or {}
            before = users.pop(_named(users, name).name)
            if after := change(before):
                users[after.name] = after
            has_admin = any(user.role == "admin" for user in users.values())
            if keep_an_admin and before.role == "admin" and not has_admin:
                raise AccountError(f"{before.name} is the last admin. Make another one first.")
            return users

        self._shelf.update(_KEY, changed)


def _named(users: dict[str, User], name: str) -> User:
    name = normal_name(name)
    if name not in users:
        raise AccountError(f"There is no user {name!r}. `newsloom users list` shows them.")
    return users[name]


def _checked(role: Role) -> Role:
    if role not in ROLES:
        raise AccountError(f"{role!r} is not a role. Choose one of {', '.join(ROLES)}.")
    return role


def _new_stamp() -> str:
    return secrets.token_hex(8)
