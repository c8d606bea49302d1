"""What the pages show, as JSON. Rows are those of the exports."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.datastructures import URL

from newsloom.export import article_row, post_row, story_row
from newsloom.records import StoryId
from newsloom.store import StoryOrder
from newsloom.web import listings
from newsloom.web.paging import Page
from newsloom.web.parameters import DeskStore, PageNumber, PageSize, RequestedStory, Words
from newsloom.web.rendering import relative_url

_Record = TypeVar("_Record")
_Row: TypeAlias = dict[str, Any]
_PAGE_SIZE = 50


class Refusal(BaseModel):
    detail: str


class Rows(BaseModel):
    """One page of a list, with the same fields in each row as `newsloom export` writes."""

    items: list[_Row]
    page: int
    next: str | None = Field(description="The address of the next page, if there is one.")


class Related(BaseModel):
    id: StoryId
    headline: str
    likeness: float


class StoryDetail(BaseModel):
    """The story's exported fields, and these."""

    model_config = ConfigDict(extra="allow")

    related: list[Related]
    article_page: Rows
    post_page: Rows


class Matches(BaseModel):
    articles: Rows
    posts: Rows


class Health(BaseModel):
    status: str = "ok"
    pending: int = Field(description="Items and stories that wait for analysis.")


router = APIRouter(responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}})


@router.get("/api/stories")
def list_stories(
    request: Request,
    store: DeskStore,
    order: StoryOrder = "heat",
    page: PageNumber = 1,
    size: PageSize = _PAGE_SIZE,
) -> Rows:
    """Stories, the hottest or the newest first."""
    stories = listings.stories(store, order, page, size)
    return _rows(stories, partial(story_row, store), relative_url(request))


@router.get("/api/stories/{story_id}")
def get_story(request: Request, store: DeskStore, story: RequestedStory) -> StoryDetail:
    """A story with the first page of its articles and of its posts. A merged id redirects."""
    articles = listings.articles_of(store, story.id, 1, _PAGE_SIZE)
    posts = listings.posts_of(store, story.id, 1, _PAGE_SIZE)
    return StoryDetail(
        **story_row(store, story),
        related=[
            Related(id=other.id, headline=other.headline, likeness=likeness)
            for other, likeness in listings.related_to(store, story.id)
        ],
        article_page=_rows(articles, article_row, URL(f"{request.url.path}/articles")),
        post_page=_rows(posts, post_row, URL(f"{request.url.path}/posts")),
    )


@router.get("/api/stories/{story_id}/articles")
def list_articles(
    request: Request,
    store: DeskStore,
    story: RequestedStory,
    page: PageNumber = 1,
    size: PageSize = _PAGE_SIZE,
) -> Rows:
    """A story's articles, copies included, in time order."""
    articles = listings.articles_of(store, story.id, page, size)
    return _rows(articles, article_row, relative_url(request))


@router.get("/api/stories/{story_id}/posts")
def list_posts(
    request: Request,
    store: DeskStore,
    story: RequestedStory,
    page: PageNumber = 1,
    size: PageSize = _PAGE_SIZE,
) -> Rows:
    """A story's posts in time order."""
    return _rows(listings.posts_of(store, story.id, page, size), post_row, relative_url(request))


@router.get("/api/search")
def search(
    request: Request,
    store: DeskStore,
    q: Words,
    articles: PageNumber = 1,
    posts: PageNumber = 1,
    size: PageSize = _PAGE_SIZE,
) -> Matches:
    """Articles and posts, latest arrival first. `articles` and `posts` are page numbers."""
    here = relative_url(request)
    found_articles = listings.articles_with(store, q, articles, size)
    found_posts = listings.posts_with(store, q, posts, size)
    return Matches(
        articles=_rows(found_articles, article_row, here, "articles"),
        posts=_rows(found_posts, post_row, here, "posts"),
    )


@router.get("/health")
def health(store: DeskStore) -> Health:
    """Answers 200 while the store can be read."""
    return Health(pending=store.pending())


def _rows(
    page: Page[_Record], row: Callable[[_Record], _Row], url: URL, parameter: str = "page"
) -> Rows:
    following = url.include_query_params(**{parameter: page.number + 1})
    return Rows(
        items=[row(record) for record in page.entries],
        page=page.number,
        next=str(following) if page.has_next else None,
    )
