"""The shapes that all of the API shares."""

from typing import Generic, TypeVar

from pydantic import BaseModel, Field
from starlette.datastructures import URL

from newsloom.web.views.paging import Page

_Shown = TypeVar("_Shown")

PAGE_SIZE = 50


class Refusal(BaseModel):
    detail: str


class Listing(BaseModel, Generic[_Shown]):
    """One page of a list."""

    items: list[_Shown]
    page: int
    next: str | None = Field(description="The address of the next page, if there is one.")


def listing(page: Page[_Shown], url: URL, parameter: str = "page") -> Listing[_Shown]:
    following = url.include_query_params(**{parameter: page.number + 1})
    return Listing(
        items=list(page.entries), page=page.number, next=str(following) if page.has_next else None
    )
