"""How the desk is doing, and what has arrived since a page was drawn."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from newsloom.accounts import Role
from newsloom.records import StoryId
from newsloom.store import Counts
from newsloom.web.views.stories import find_story
from newsloom.web.visits import Anyone, Viewer

router = APIRouter(tags=["status"])

_Count = Annotated[int, Query(ge=0, le=2**62)]


class Health(BaseModel):
    status: str = "ok"
    pending: int = Field(description="Items and stories that wait for analysis.")


class Status(BaseModel):
    name: str
    role: Role
    counts: Counts
    serial: int = Field(description="Give it to `/api/arrivals` later.")


class Arrived(BaseModel):
    count: int
    alerts: int = Field(description="Those that the caller has not seen on the alerts page.")


@router.get("/health")
def health(visit: Anyone) -> Health:
    """Answers 200 while the store can be read. It needs no login."""
    return Health(pending=visit.store.pending())


@router.get("/api/status")
def get_status(visit: Viewer) -> Status:
    """Who is asking, and how much the desk holds."""
    caller, serial = visit.caller, visit.desk.arrivals.serial()
    return Status(name=caller.name, role=caller.role, counts=visit.store.counts(), serial=serial)


@router.get("/api/arrivals")
def count_arrivals(visit: Viewer, serial: _Count) -> Arrived:
    """How many stories, up to 99, are new or have grown since the desk was at `serial`."""
    desk = visit.desk
    return Arrived(count=desk.arrivals.count(serial), alerts=desk.alerts.unread(visit.caller.name))


@router.get("/api/stories/{story_id}/arrivals")
def count_new_articles(visit: Viewer, story_id: StoryId, articles: _Count) -> Arrived:
    """How many more than `articles` the story has."""
    more = max(find_story(visit, story_id).articles - articles, 0)
    return Arrived(count=more, alerts=visit.desk.alerts.unread(visit.caller.name))
