"""Whom a request is from."""

from base64 import b64decode
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from fastapi import Request
from fastapi.security.utils import get_authorization_scheme_param

from newsloom.accounts import Accounts, Caller

SESSION_COOKIE = "newsloom_session"
FEED_PATH = "/alerts.atom"


@dataclass(frozen=True, slots=True)
class Identity:
    caller: Caller | None
    by: Literal["loopback", "session", "token"] | None


NOBODY = Identity(None, None)
# No user's name has a space in it.
AT_THE_MACHINE = Identity(Caller("the desk", "admin", ""), "loopback")


def identify(request: Request, accounts: Accounts) -> Identity:
    now = datetime.now(UTC)
    if token := _token(request):
        caller = accounts.token_caller(token, now)
        return Identity(caller, "token") if caller else NOBODY
    secret = request.cookies.get(SESSION_COOKIE)
    caller = accounts.session_caller(secret, now) if secret else None
    return Identity(caller, "session") if caller else NOBODY


def _token(request: Request) -> str | None:
    scheme, value = get_authorization_scheme_param(request.headers.get("authorization"))
    if scheme.lower() == "bearer":
        return value
    # Feed readers know only this scheme. A browser repeats it unasked, so it opens nothing else.
    if scheme.lower() == "basic" and request.scope["path"] == FEED_PATH:
        try:
            return b64decode(value).decode().partition(":")[2]
        except ValueError:
            return None
    return None
