"""Sources, imports, and what could not be analysed."""

from http import HTTPStatus
from typing import Annotated, Self

from fastapi import APIRouter, Body, File, UploadFile
from pydantic import BaseModel, Field

from newsloom.collect import (
    AddedList,
    NetworkLine,
    add_opml,
    add_source,
    add_starter,
    network_lines,
    remove_source,
)
from newsloom.store import Failure
from newsloom.web.api.listings import PAGE_SIZE, Listing, listing
from newsloom.web.uploads import Upload, file_name
from newsloom.web.views.fields import PageNumber, PageSize
from newsloom.web.views.paging import page_of
from newsloom.web.views.sources import (
    Address,
    ImportRequest,
    SourceReport,
    list_sources,
    start_import,
)
from newsloom.web.visits import Admin, Viewer

router = APIRouter(tags=["sources"])


class Added(BaseModel):
    source: SourceReport
    new: bool


class AddedMany(BaseModel):
    new: int
    known: int
    refused: list[str] = Field(description="A sentence for each.")

    @classmethod
    def of(cls, added: AddedList) -> Self:
        return cls(new=len(added.new), known=len(added.known), refused=added.refused)


class Retried(BaseModel):
    retried: int


@router.get("/api/sources")
def get_sources(
    visit: Viewer, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Listing[SourceReport]:
    """Those in trouble first."""
    return listing(page_of(list_sources(visit), page, size), visit.here)


@router.post("/api/sources")
def follow_source(visit: Admin, url: Annotated[Address, Body(embed=True)]) -> Added:
    """Adds what is found at an address, as `newsloom add` does. It never names a local file."""
    added = add_source(visit.store, url, visit.desk.settings.collect)
    return Added(source=SourceReport.of(added.source, visit.now), new=added.new)


@router.post("/api/sources/opml")
def follow_list(visit: Admin, file: UploadFile) -> AddedMany:
    """Adds the feeds of an OPML file of up to 10 MB."""
    return AddedMany.of(add_opml(visit.store, file.file.read(), file_name(file.filename)))


@router.post("/api/sources/starter")
def follow_starter(visit: Admin) -> AddedMany:
    """Adds a pack of well-known feeds."""
    return AddedMany.of(add_starter(visit.store))


@router.delete("/api/sources", status_code=HTTPStatus.NO_CONTENT)
def drop_source(visit: Admin, url: Address) -> None:
    """`url` is as it was added, or as it is listed. The source's items stay."""
    remove_source(visit.store, url)


@router.get("/api/networks")
def get_networks(visit: Viewer) -> dict[str, NetworkLine]:
    """Whether each social network is asked who links to the articles of rising stories."""
    return network_lines(visit.store, visit.desk.settings.collect, visit.now)


@router.get("/api/imports")
def get_imports(visit: Viewer) -> list[Upload]:
    """The last ten uploads, the latest first."""
    return visit.desk.uploads.latest()


@router.post("/api/imports", status_code=HTTPStatus.ACCEPTED)
def upload_file(visit: Admin, request: Annotated[ImportRequest, File()]) -> Upload:
    """Imports a file of up to 200 MB in the background."""
    return start_import(visit, request)


@router.get("/api/failures")
def get_failures(
    visit: Viewer, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Listing[Failure]:
    """The items, then the stories, that analysis has set aside."""
    return listing(page_of(visit.store.failures(page * size + 1), page, size), visit.here)


@router.post("/api/failures/retry")
def retry_failures(visit: Admin) -> Retried:
    """Puts them all back in the queue."""
    return Retried(retried=visit.store.retry_failures())
