"""Logging in and out, one's own API tokens, and this browser's preferences."""

from functools import cache
from http import HTTPStatus
from typing import Annotated
from zoneinfo import available_timezones

from fastapi import APIRouter, Form, HTTPException, Response

from newsloom.accounts import Accounts, LoginError, Role, ThrottledError
from newsloom.web import preferences
from newsloom.web.access.identity import SESSION_COOKIE
from newsloom.web.rendering import keep, redirect, render, render_bare
from newsloom.web.visits import Anyone, Viewer, Visit

_A_YEAR = 365 * 86_400

router = APIRouter()


@router.get("/login")
def login_page(visit: Anyone, back: str = "/") -> Response:
    if visit.identity.caller:
        return redirect(visit, back)
    return render_bare(visit, "login.html", back=back, name="", error=None)


@router.post("/login")
def log_in(
    visit: Anyone,
    name: Annotated[str, Form()] = "",
    password: Annotated[str, Form()] = "",
    back: Annotated[str, Form()] = "/",
) -> Response:
    client = visit.request.client
    response: Response
    try:
        secret = visit.desk.accounts.log_in(
            name, password, client.host if client else "", visit.now
        )
    except LoginError as error:
        response = render_bare(visit, "login.html", back=back, name=name, error=str(error))
        response.status_code = HTTPStatus.FORBIDDEN
        if isinstance(error, ThrottledError):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
            response.headers["Retry-After"] = str(error.seconds)
        return response
    response = redirect(visit, back)
    keep(visit, response, SESSION_COOKIE, secret, int(Accounts.SESSION_LIFETIME.total_seconds()))
    return response


@router.post("/logout")
def log_out(visit: Viewer) -> Response:
    visit.desk.accounts.log_out(visit.request.cookies.get(SESSION_COOKIE, ""))
    response = redirect(visit, "/login")
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.get("/account")
def account_page(visit: Viewer) -> Response:
    return _page(visit)


@router.post("/account/preferences")
def set_preferences(visit: Viewer, chosen: Annotated[preferences.Preferences, Form()]) -> Response:
    response = redirect(visit, "/account", "Saved for this browser.")
    keep(visit, response, preferences.COOKIE, chosen.as_cookie(), _A_YEAR)
    return response


@router.post("/account/tokens")
def make_token(
    visit: Viewer,
    role: Annotated[Role, Form()] = "viewer",
    label: Annotated[str, Form()] = "",
    days: Annotated[int, Form()] = 365,
) -> Response:
    secret, _ = visit.desk.accounts.make_token(_logged_in(visit), label, days, visit.now, role)
    response = _page(visit, secret)
    response.headers["Cache-Control"] = "no-store"
    return response


@router.post("/account/tokens/{id}/revoke")
def revoke_token(visit: Viewer, id: str) -> Response:
    accounts = visit.desk.accounts
    if all(token.id != id for token in accounts.tokens(visit.now, _logged_in(visit))):
        raise HTTPException(HTTPStatus.NOT_FOUND, "You have no token with that id.")
    accounts.revoke_token(id)
    return redirect(visit, "/account", "The token no longer works.")


def _logged_in(visit: Visit) -> str:
    """A token that could make tokens would outlast its end and outgrow its role."""
    if visit.identity.by != "session":
        raise HTTPException(HTTPStatus.FORBIDDEN, "Log in with a password to manage tokens.")
    return visit.caller.name


def _page(visit: Visit, secret: str | None = None) -> Response:
    has_session = visit.identity.by == "session"
    tokens = visit.desk.accounts.tokens(visit.now, visit.caller.name) if has_session else []
    return render(visit, "account.html", zones=_zones(), tokens=tokens, secret=secret)


@cache
def _zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]
