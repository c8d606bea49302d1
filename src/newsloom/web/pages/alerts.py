"""The alerts, as a page and as an Atom feed."""

from fastapi import APIRouter, Response

from newsloom.newsroom import atom_feed, delivery_statuses
from newsloom.web.access.identity import FEED_PATH
from newsloom.web.rendering import render
from newsloom.web.views.fields import PageNumber
from newsloom.web.views.paging import fetch_page
from newsloom.web.visits import Viewer

_ALERTS_A_PAGE = 30
_ALERTS_IN_THE_FEED = 100

router = APIRouter()


@router.get("/alerts")
def alerts_page(visit: Viewer, page: PageNumber = 1) -> Response:
    desk, editor = visit.desk, visit.caller.name
    alerts = fetch_page(page, _ALERTS_A_PAGE, desk.alerts.latest)
    read = desk.alerts.count() - desk.alerts.unread(editor)
    if alerts.entries:
        visit.afterwards.add_task(desk.alerts.note_read, editor, alerts.entries[0].number)
    return render(
        visit,
        "alerts.html",
        alerts=alerts,
        read=read,
        unread=0,
        watchlists=len(desk.watchlists.all()),
        deliveries=delivery_statuses(visit.store, desk.settings.alerts),
    )


@router.get(FEED_PATH)
def alerts_feed(visit: Viewer) -> Response:
    alerts = visit.desk.alerts.latest(_ALERTS_IN_THE_FEED)
    feed = atom_feed(alerts, visit.desk_url, visit.desk_url + FEED_PATH, visit.now)
    return Response(feed, media_type="application/atom+xml")
