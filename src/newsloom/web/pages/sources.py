"""Sources and their health, uploads, and what could not be analysed."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, File, Form, Response, UploadFile

from newsloom.collect import (
    AddedList,
    SourceError,
    add_opml,
    add_source,
    add_starter,
    network_lines,
    remove_source,
    write_opml,
)
from newsloom.credentials import display_url
from newsloom.web.rendering import counted, redirect, render
from newsloom.web.uploads import MOST_MEGABYTES, file_name
from newsloom.web.views.fields import PageNumber
from newsloom.web.views.paging import page_of
from newsloom.web.views.sources import Address, ImportRequest, list_sources, start_import
from newsloom.web.visits import Admin, Viewer, Visit

_SOURCES_A_PAGE = 100
_FAILURES_SHOWN = 20

router = APIRouter()


@router.get("/sources")
def sources_page(visit: Viewer, page: PageNumber = 1) -> Response:
    return _page(visit, page)


@router.get("/sources.opml")
def download_opml(visit: Viewer) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="sources.opml"'}
    return Response(write_opml(visit.store.sources()), headers=headers, media_type="text/x-opml")


@router.post("/sources")
def follow_source(visit: Admin, url: Annotated[Address, Form()]) -> Response:
    try:
        added = add_source(visit.store, url, visit.desk.settings.collect)
    except SourceError as error:
        response = _page(visit, 1, display_url(url), str(error))
        response.status_code = HTTPStatus.BAD_REQUEST
        return response
    name = added.source.title or display_url(added.source.url)
    return redirect(
        visit, "/sources", f"Added {name}." if added.new else f"{name} is known already."
    )


@router.post("/sources/opml")
def follow_list(visit: Admin, file: UploadFile) -> Response:
    return _report_added(visit, add_opml(visit.store, file.file.read(), file_name(file.filename)))


@router.post("/sources/starter")
def follow_starter(visit: Admin) -> Response:
    return _report_added(visit, add_starter(visit.store))


@router.post("/sources/remove")
def drop_source(visit: Admin, url: Annotated[Address, Form()]) -> Response:
    removed = display_url(remove_source(visit.store, url).url)
    return redirect(visit, "/sources", f"Removed {removed}. Its articles stay.")


@router.post("/imports")
def upload_file(visit: Admin, request: Annotated[ImportRequest, File()]) -> Response:
    start_import(visit, request)
    return redirect(visit, "/sources#imports")


@router.post("/failures/retry")
def retry_failures(visit: Admin) -> Response:
    retried = counted(visit.store.retry_failures(), "item")
    return redirect(visit, "/sources", f"{retried} will be tried again.")


def _page(visit: Visit, page: int, typed: str = "", error: str | None = None) -> Response:
    sources = list_sources(visit)
    return render(
        visit,
        "sources.html",
        sources=page_of(sources, page, _SOURCES_A_PAGE),
        total=len(sources),
        networks=network_lines(visit.store, visit.desk.settings.collect, visit.now),
        uploads=visit.desk.uploads.latest(),
        megabytes=MOST_MEGABYTES,
        counts=visit.store.counts(),
        failures=visit.store.failures(_FAILURES_SHOWN),
        typed=typed,
        error=error,
    )


def _report_added(visit: Visit, added: AddedList) -> Response:
    counts = f"{len(added.known):,} already known, {len(added.refused):,} refused"
    outcome = [f"{counted(len(added.new), 'new source')}, {counts}.", *added.refused[:1]]
    return redirect(visit, "/sources", " ".join(outcome))
