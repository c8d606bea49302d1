"""The pages that list stories: the front page, our coverage, marked stories and an entity's."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response

from newsloom.web.rendering import redirect, render
from newsloom.web.views.cards import StoryChoice, StoryQuery, list_cards, note_as_seen
from newsloom.web.views.entities import STORIES_READ, profile_of
from newsloom.web.views.fields import PageNumber, Words
from newsloom.web.views.publishers import list_publishers
from newsloom.web.views.sources import SourceReport
from newsloom.web.visits import Admin, Viewer, Visit

_STORIES_A_PAGE = 30
_PUBLISHERS_A_PAGE = 60

router = APIRouter()


class PagedChoice(StoryChoice):
    page: PageNumber = 1


class CoverageChoice(PagedChoice):
    view: Literal["missing", "ours"] = "missing"


class MarkedChoice(PagedChoice):
    view: Literal["claimed", "watched", "dismissed"] = "claimed"


class EntityChoice(PagedChoice):
    name: Words


@router.get("/")
def front_page(visit: Viewer, choice: Annotated[PagedChoice, Query()]) -> Response:
    sources, counts = visit.store.sources(), visit.store.counts()
    failing = [SourceReport.of(source, visit.now) for source in sources if source.error]
    values = {"counts": counts, "sources": len(sources), "failing": failing}
    return render(visit, "front.html", **_listing(visit, choice), **values)


@router.get("/coverage")
def coverage_page(visit: Viewer, choice: Annotated[CoverageChoice, Query()]) -> Response:
    return render(visit, "coverage.html", **_listing(visit, choice), ours=visit.desk.ours.names())


@router.get("/marked")
def marked_page(visit: Viewer, choice: Annotated[MarkedChoice, Query()]) -> Response:
    return render(visit, "marked.html", **_listing(visit, choice))


@router.get("/entity")
def entity_page(visit: Viewer, choice: Annotated[EntityChoice, Query()]) -> Response:
    values = {"profile": profile_of(visit.store, choice.name), "stories_read": STORIES_READ}
    return render(visit, "entity.html", **_listing(visit, choice, choice.name), **values)


@router.get("/publishers")
def publishers_page(visit: Viewer, name: Words = "", page: PageNumber = 1) -> Response:
    publishers = list_publishers(visit, name, page, _PUBLISHERS_A_PAGE)
    return render(visit, "publishers.html", name=name, publishers=publishers)


@router.post("/publishers")
def mark_publisher(
    visit: Admin,
    ours: Annotated[str, Form()] = "",
    rival: Annotated[str, Form()] = "",
) -> Response:
    visit.desk.ours.mark(ours or rival, ours=bool(ours))
    outcome = f"{ours} is one of ours." if ours else f"{rival} is no longer one of ours."
    return redirect(visit, "/publishers", outcome)


def _listing(visit: Visit, choice: PagedChoice, entity: str | None = None) -> dict[str, object]:
    """The values of listing.html."""
    query, serial = StoryQuery(**dict(choice), entity=entity), visit.desk.arrivals.serial()
    hides = query.view in ("all", "missing") and entity is None
    page = list_cards(visit, query, choice.page, _STORIES_A_PAGE, hide_dismissed=hides)
    note_as_seen(visit, page.entries)
    return {"query": query, "page": page, "serial": serial, "hides": hides}
