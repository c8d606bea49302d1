"""Corrections, and their undoing."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Path

from newsloom.records import Correction
from newsloom.web.api.listings import PAGE_SIZE, Listing, listing
from newsloom.web.views.corrections import CorrectionRequest, correct, list_corrections, undo
from newsloom.web.views.fields import Id, PageNumber, PageSize
from newsloom.web.visits import Editor, Viewer

router = APIRouter(tags=["corrections"])


@router.get("/api/corrections")
def get_corrections(
    visit: Viewer, story: Id | None = None, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Listing[Correction]:
    """The latest first: all, or those that took something from or to a `story`."""
    return listing(list_corrections(visit.store, story, page, size), visit.here)


@router.post("/api/corrections", status_code=HTTPStatus.ACCEPTED)
def make_correction(visit: Editor, request: CorrectionRequest) -> Correction:
    """Its `state` is `applied`, `refused`, or still `waiting` after two seconds."""
    return correct(visit, request)


@router.post("/api/corrections/{number}/undo", status_code=HTTPStatus.ACCEPTED)
def undo_correction(visit: Editor, number: Annotated[int, Path(ge=1, le=2**62)]) -> Correction:
    """One that cannot be undone stays `applied`, with a `refusal`."""
    return undo(visit, number)
