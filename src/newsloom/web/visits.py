"""One request as the routes see it: whose it is, and that its role is enough."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Annotated, TypeAlias
from urllib.parse import quote

from fastapi import BackgroundTasks, Depends, HTTPException, Request
from starlette.datastructures import URL

from newsloom.accounts import Caller, Role
from newsloom.store import Store
from newsloom.web import preferences
from newsloom.web.access.identity import NOBODY, Identity
from newsloom.web.clock import Clock
from newsloom.web.services import Services


class Visit:
    """`afterwards` takes the writes that the answer should not wait for."""

    def __init__(self, request: Request, afterwards: BackgroundTasks | None = None) -> None:
        self.request = request
        self.afterwards = BackgroundTasks() if afterwards is None else afterwards
        self.desk: Services = request.app.state.services
        self.store: Store = self.desk.store
        self.identity: Identity = getattr(request.state, "identity", NOBODY)
        self.now = datetime.now(UTC)
        self.preferences = preferences.Preferences.from_cookie(
            request.cookies.get(preferences.COOKIE, "")
        )
        self.clock = Clock(self.now, self.preferences.zone or self.desk.settings.desk.timezone)

    @property
    def caller(self) -> Caller:
        assert self.identity.caller, "the gate lets nobody unknown reach a route with a role"
        return self.identity.caller

    @property
    def here(self) -> URL:
        scope = self.request.scope
        path = "/" + quote(scope["path"]).lstrip("/")
        return URL(path).replace(query=scope["query_string"].decode("latin-1"))

    @property
    def desk_url(self) -> str:
        """For links that are read away from the desk."""
        return self.desk.settings.desk.url or str(self.request.base_url).removesuffix("/")

    def may(self, role: Role) -> bool:
        return self.identity.caller is not None and self.identity.caller.may_act_as(role)


def _needing(role: Role | None) -> Callable[..., Awaitable[Visit]]:
    async def admit(request: Request, afterwards: BackgroundTasks) -> Visit:
        visit = Visit(request, afterwards)
        if role and not visit.may(role):
            raise HTTPException(HTTPStatus.FORBIDDEN, f"This needs the role {role}. Ask an admin.")
        if role and visit.identity.by == "session" and request.method not in ("GET", "HEAD"):
            await _check_csrf(request, visit.caller)
        return visit

    return admit


async def _check_csrf(request: Request, caller: Caller) -> None:
    sent = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
    if not (isinstance(sent, str) and caller.has_csrf(sent)):
        raise HTTPException(
            HTTPStatus.FORBIDDEN,
            "This form is from another session. Reload its page and try again.",
        )


Anyone: TypeAlias = Annotated[Visit, Depends(_needing(None))]
Viewer: TypeAlias = Annotated[Visit, Depends(_needing("viewer"))]
Editor: TypeAlias = Annotated[Visit, Depends(_needing("editor"))]
Admin: TypeAlias = Annotated[Visit, Depends(_needing("admin"))]
