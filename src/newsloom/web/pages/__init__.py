"""The desk's pages and their forms."""

from fastapi import APIRouter

from newsloom.web.pages import (
    account,
    alerts,
    corrections,
    lists,
    search,
    sources,
    story,
    watchlists,
)

router = APIRouter(include_in_schema=False)
for _part in (lists, story, search, corrections, alerts, watchlists, sources, account):
    router.include_router(_part.router)
