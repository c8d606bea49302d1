"""The pages that list stories: the front page, our coverage, marked stories and an entity's."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response

from newsloom.store import StoryOrder
from newsloom.web.rendering import redirect, render
from newsloom.web.views.cards import StoryQuery, cards_of, list_stories, note_as_seen
from newsloom.web.views.entities import STORIES_READ, profile_of
from newsloom.web.views.fields import PageNumber, Words
from newsloom.web.views.publishers import list_publishers
from newsloom.web.views.sources import SourceReport
from newsloom.web.visits import Admin, Viewer, Visit

_STORIES_A_PAGE = 30
_PUBLISHERS_A_PAGE = 60

router = APIRouter()


@router.get("/")
def front_page(visit: Viewer, order: StoryOrder = "heat", page: PageNumber = 1) -> Response:
    sources = visit.store.sources()
    return _listing(
        visit,
        "front.html",
        StoryQuery(order=order),
        page,
        counts=visit.store.counts(),
        sources=len(sources),
        failing=[SourceReport.of(source, visit.now) for source in sources if source.error],
    )


@router.get("/coverage")
def coverage_page(
    visit: Viewer,
    view: Literal["missing", "ours"] = "missing",
    order: StoryOrder = "heat",
    least: Annotated[int, Query(ge=0, le=1000)] = 0,
    page: PageNumber = 1,
) -> Response:
    query = StoryQuery(view=view, order=order, least=least)
    return _listing(visit, "coverage.html", query, page, ours=visit.desk.ours.names())


@router.get("/marked")
def marked_page(
    visit: Viewer,
    view: Literal["claimed", "watched", "dismissed"] = "claimed",
    page: PageNumber = 1,
) -> Response:
    return _listing(visit, "marked.html", StoryQuery(view=view), page)


@router.get("/entity")
def entity_page(
    visit: Viewer, name: Words, order: StoryOrder = "heat", page: PageNumber = 1
) -> Response:
    profile, query = profile_of(visit.store, name), StoryQuery(entity=name, order=order)
    return _listing(visit, "entity.html", query, page, profile=profile, stories_read=STORIES_READ)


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


def _listing(
    visit: Visit, template: str, query: StoryQuery, page: int, **values: object
) -> Response:
    serial = visit.desk.arrivals.serial()
    hides = query.view in ("all", "missing") and query.entity is None
    stories = list_stories(visit, query, page, _STORIES_A_PAGE, hide_dismissed=hides)
    cards = cards_of(visit, stories.entries)
    if hides:
        cards = [card for card in cards if not card.marks.dismissed]
    note_as_seen(visit, cards)
    values |= {"query": query, "page": stories, "cards": cards, "serial": serial, "hides": hides}
    return render(visit, template, **values)
