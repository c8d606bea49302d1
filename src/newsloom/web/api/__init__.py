"""What the pages show and do, as JSON."""

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer

from newsloom.web.api import corrections, downloads, newsroom, search, sources, status, stories
from newsloom.web.api.listings import Refusal

router = APIRouter(
    responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
    # The gate checks the token. This only tells OpenAPI of it.
    dependencies=[Depends(HTTPBearer(auto_error=False, description="Not needed on loopback."))],
)
for _part in (stories, search, downloads, corrections, newsroom, sources, status):
    router.include_router(_part.router)
