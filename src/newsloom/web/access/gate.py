"""What every request passes before its body is read, and every answer on its way out."""

from http import HTTPStatus

from fastapi import HTTPException, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsloom.web.access.identity import AT_THE_MACHINE, FEED_PATH, Identity, identify
from newsloom.web.access.origins import check_host, check_origin
from newsloom.web.refusals import EXPLAINED, refusal
from newsloom.web.services import Services
from newsloom.web.uploads import MOST_MEGABYTES

_OPEN_TO_ALL = ("/login", "/health")
_MEGABYTE = 1_000_000
_MEGABYTES_BY_PATH = {"/imports": MOST_MEGABYTES, "/sources/opml": 10}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self';"
        " img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # A publisher must not learn from its logs what an editor was searching for.
    "Referrer-Policy": "same-origin",
    # Stories change, and a merge can be undone: not even a permanent redirect may be reused.
    "Cache-Control": "private, no-cache",
}


class Gate:
    """A route that is not named here as open needs a login, whoever adds it."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._desk = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        answer: ASGIApp
        try:
            check_host(request, self._desk)
            check_origin(request, self._desk)
            request.state.identity = await self._admitted(request)
            answer = RequestBodyLimitMiddleware(self._app, _largest_body(request))
        except EXPLAINED as error:
            answer = refusal(request, error)
        await answer(scope, receive, send_with_headers)

    async def _admitted(self, request: Request) -> Identity:
        if not self._desk.needs_login:
            return AT_THE_MACHINE
        path = request.scope["path"]
        identity = await run_in_threadpool(identify, request, self._desk.accounts)
        if identity.caller or path in _OPEN_TO_ALL or path.startswith("/static/"):
            return identity
        scheme = "Basic" if path == FEED_PATH else "Bearer"
        raise HTTPException(
            HTTPStatus.UNAUTHORIZED,
            "Log in, or send an API token. `newsloom tokens add` makes one.",
            {"WWW-Authenticate": f'{scheme} realm="Newsloom"'},
        )


def _largest_body(request: Request) -> int:
    megabytes = _MEGABYTES_BY_PATH.get(request.scope["path"].removeprefix("/api"), 1)
    if int(request.headers.get("content-length", 0)) > megabytes * _MEGABYTE:
        raise HTTPException(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"This is over the limit of {megabytes} MB. Larger files go to `newsloom import`.",
        )
    return megabytes * _MEGABYTE
