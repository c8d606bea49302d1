"""Merging, splitting and moving, and the list in which each can be undone."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Path, Query, Response

from newsloom.records import Correction, StoryId
from newsloom.web.rendering import address, redirect, render
from newsloom.web.views.choosing import other_stories
from newsloom.web.views.corrections import (
    CorrectionRequest,
    correct,
    details_of,
    list_corrections,
    undo,
)
from newsloom.web.views.fields import Id, PageNumber, Words
from newsloom.web.views.stories import find_story
from newsloom.web.visits import Editor, Viewer, Visit

_CORRECTIONS_A_PAGE = 20

router = APIRouter()


@router.get("/corrections")
def corrections_page(visit: Viewer, story: Id | None = None, page: PageNumber = 1) -> Response:
    made = list_corrections(visit.store, story, page, _CORRECTIONS_A_PAGE)
    details = made.each(partial(details_of, visit.store))
    return render(visit, "corrections.html", story=story, page=details)


@router.post("/corrections")
def make_correction(visit: Editor, request: Annotated[CorrectionRequest, Form()]) -> Response:
    if request.lacks_target and request.story:
        request.check_subject()
        return redirect(visit, address(f"/stories/{request.story}/target", items=request.items))
    return _to_outcome(visit, correct(visit, request))


@router.post("/corrections/{number}/undo")
def undo_correction(visit: Editor, number: Annotated[int, Path(ge=1, le=2**62)]) -> Response:
    return _to_outcome(visit, undo(visit, number))


@router.get("/stories/{story_id}/target")
def target_page(
    visit: Editor,
    story_id: StoryId,
    items: Annotated[list[Id] | None, Query()] = None,
    q: Words = "",
) -> Response:
    """Chooses the story that takes the `items` or, without any, the whole story."""
    story = find_story(visit, story_id)
    return render(
        visit,
        "target.html",
        story=story,
        items=items or [],
        articles=visit.store.articles(items or []),
        words=q,
        others=other_stories(visit, story, q, story.lang),
    )


def _to_outcome(visit: Visit, correction: Correction) -> Response:
    return redirect(visit, f"/corrections#correction-{correction.number}")
