"""Our publishers, watchlists and alerts."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel

from newsloom.newsroom import Alert, DeliveryStatus, Watchlist, delivery_statuses
from newsloom.records import StoryId
from newsloom.web.api.listings import PAGE_SIZE, Listing, listing
from newsloom.web.views.fields import PageNumber, PageSize, Words
from newsloom.web.views.paging import fetch_page, page_of
from newsloom.web.views.publishers import Publisher, list_publishers
from newsloom.web.views.watchlists import Conditions, Draft, find_watchlist, save_watchlist
from newsloom.web.visits import Admin, Editor, Viewer

router = APIRouter(tags=["newsroom"])


class Found(BaseModel):
    story: StoryId
    headline: str
    reasons: tuple[str, ...]


class RulePreview(BaseModel):
    examined: int
    matches: list[Found]


@router.get("/api/publishers")
def get_publishers(
    visit: Viewer, name: Words = "", page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Listing[Publisher]:
    """Ours first, then those with the most stories. `name` is a part of theirs."""
    return listing(list_publishers(visit, name, page, size), visit.here)


@router.put("/api/publishers/ours")
def set_our_publishers(
    visit: Admin, names: Annotated[list[Words], Body(embed=True)]
) -> tuple[str, ...]:
    """Replaces the list of our own publishers."""
    visit.desk.ours.set(names)
    return visit.desk.ours.names()


@router.get("/api/watchlists")
def get_watchlists(
    visit: Viewer, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Listing[Watchlist]:
    """By name."""
    return listing(page_of(visit.desk.watchlists.all(), page, size), visit.here)


@router.get("/api/watchlists/preview")
def preview_rule(visit: Viewer, conditions: Annotated[Conditions, Query()]) -> RulePreview:
    """What a rule finds among the hottest stories as they are now."""
    preview = visit.desk.watchlists.preview(conditions.rule())
    matches = [
        Found(story=match.story.id, headline=match.story.headline, reasons=match.reasons)
        for match in preview.matches
    ]
    return RulePreview(examined=preview.examined, matches=matches)


@router.post("/api/watchlists", status_code=HTTPStatus.CREATED)
def add_watchlist(visit: Editor, draft: Draft) -> Watchlist:
    """It alerts on what arrives from now on."""
    return save_watchlist(visit, None, draft)


@router.put("/api/watchlists/{id}")
def change_watchlist(visit: Editor, id: str, draft: Draft) -> Watchlist:
    """Replaces its name and its rule."""
    return save_watchlist(visit, id, draft)


@router.delete("/api/watchlists/{id}", status_code=HTTPStatus.NO_CONTENT)
def remove_watchlist(visit: Editor, id: str) -> None:
    """Its alerts stay."""
    visit.desk.watchlists.remove(find_watchlist(visit, id).id)


@router.get("/api/alerts")
def get_alerts(visit: Viewer, page: PageNumber = 1, size: PageSize = PAGE_SIZE) -> Listing[Alert]:
    """The latest first."""
    return listing(fetch_page(page, size, visit.desk.alerts.latest), visit.here)


@router.get("/api/alerts/deliveries")
def get_deliveries(visit: Viewer) -> list[DeliveryStatus]:
    """How far each destination is behind."""
    return delivery_statuses(visit.store, visit.desk.settings.alerts)
