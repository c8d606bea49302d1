"""Puts the pages, the API and the gate before them together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from newsloom.errors import NewsloomError
from newsloom.settings import Settings
from newsloom.store import Store
from newsloom.web import api, pages
from newsloom.web.access.gate import Gate
from newsloom.web.refusals import EXPLAINED, refusal
from newsloom.web.services import Services


def create_app(
    store: Store,
    settings: Settings | None = None,
    *,
    on_loopback: bool = True,
    notice: str | None = None,
) -> FastAPI:
    """The desk over a store. A `notice` stands at the top of every page."""
    settings = settings or Settings()
    needs_login = settings.desk.is_public or not on_loopback
    services = Services(store, settings, needs_login=needs_login, notice=notice)
    if needs_login and not services.accounts.users.all():
        raise NewsloomError(
            "Other machines could reach this desk, by its --host or its [desk] settings, and it has"
            " no users. Add the first with `newsloom users add NAME`."
        )
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Newsloom", version=version("newsloom"), docs_url=None, redoc_url=None)
    app.state.services = services
    app.include_router(pages.router)
    app.include_router(api.router)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    for error in EXPLAINED:
        app.add_exception_handler(error, refusal)
    app.add_middleware(Gate, services=services)
    proxies = [str(network) for network in settings.desk.trusted_proxies]
    app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=proxies)
    return app
