"""What keeps other sites out of the desk, and collected text from acting in it."""

from fastapi import FastAPI, Request, Response
from starlette.middleware.base import RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware

# Any site can point a name of its own at 127.0.0.1, and would then read the desk as its origin.
_LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self';"
        " base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # A publisher must not learn from its logs what an editor was searching for.
    "Referrer-Policy": "same-origin",
    # Stories change, and a merge can be undone: not even a permanent redirect may be reused.
    "Cache-Control": "no-cache",
}


def add_guards(app: FastAPI) -> None:
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=_LOOPBACK_HOSTS)

    @app.middleware("http")
    async def add_headers(request: Request, respond: RequestResponseEndpoint) -> Response:
        response = await respond(request)
        response.headers.update(_HEADERS)
        return response
