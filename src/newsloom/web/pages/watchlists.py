"""Keeping watchlists, with a preview of what each finds."""

from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from newsloom.newsroom import Preview, WatchlistError
from newsloom.web.rendering import redirect, render
from newsloom.web.views.fields import Words
from newsloom.web.views.watchlists import Draft, find_watchlist, save_watchlist
from newsloom.web.visits import Editor, Viewer, Visit

router = APIRouter()


class Submission(Draft):
    id: str | None = None
    intent: Literal["preview", "save"] = "save"


@router.get("/watchlists")
def watchlists_page(visit: Viewer, entity: Words = "", words: Words = "") -> Response:
    return _page(visit, None, Draft(name=entity or words, words=(words,), entities=(entity,)))


@router.get("/watchlists/{id}")
def watchlist_page(visit: Viewer, id: str) -> Response:
    watchlist = find_watchlist(visit, id)
    return _page(visit, id, Draft.of(watchlist), visit.desk.watchlists.preview(watchlist.rule))


@router.post("/watchlists")
def submit_watchlist(visit: Editor, sent: Annotated[Submission, Form()]) -> Response:
    try:
        if sent.intent == "preview":
            return _page(visit, sent.id, sent, visit.desk.watchlists.preview(sent.rule()))
        saved = save_watchlist(visit, sent.id, sent)
    except WatchlistError as error:
        response = _page(visit, sent.id, sent, error=str(error))
        response.status_code = HTTPStatus.BAD_REQUEST
        return response
    outcome = f"Saved. “{saved.name}” alerts on what arrives from now on."
    return redirect(visit, f"/watchlists/{saved.id}", outcome)


@router.post("/watchlists/{id}/remove")
def remove_watchlist(visit: Editor, id: str) -> Response:
    watchlist = find_watchlist(visit, id)
    visit.desk.watchlists.remove(id)
    return redirect(visit, "/watchlists", f"Removed “{watchlist.name}”.")


def _page(
    visit: Visit,
    id: str | None,
    draft: Draft,
    preview: Preview | None = None,
    error: str | None = None,
) -> Response:
    watchlists = visit.desk.watchlists.all()
    values = {"id": id, "draft": draft, "preview": preview, "error": error}
    return render(visit, "watchlists.html", watchlists=watchlists, **values)
