"""Puts the pages, the API and their guards together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from newsloom.errors import NewsloomError
from newsloom.settings import Settings
from newsloom.store import Store
from newsloom.web import api, pages
from newsloom.web.guards import add_guards
from newsloom.web.refusals import explain_refusals


def create_app(
    store: Store,
    settings: Settings | None = None,
    *,
    on_loopback: bool = True,
    notice: str | None = None,
) -> FastAPI:
    """The desk over a store. A `notice` stands at the top of every page."""
    if not on_loopback or (settings and settings.desk.is_public):
        raise NewsloomError("The desk has no login, so it listens on loopback only.")
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Newsloom", version=version("newsloom"), docs_url=None, redoc_url=None)
    app.state.store = store
    app.state.notice = notice
    app.include_router(pages.router)
    app.include_router(api.router)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    explain_refusals(app)
    add_guards(app)
    return app
