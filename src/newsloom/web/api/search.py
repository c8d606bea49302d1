"""Search, and entities."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from newsloom.export import Row, article_row, post_row, stance_row, story_row
from newsloom.web.api.listings import PAGE_SIZE, Listing, listing
from newsloom.web.views.entities import profile_of
from newsloom.web.views.fields import PageSize, Words
from newsloom.web.views.search import (
    PagedSearch,
    SearchQuery,
    find_articles,
    find_posts,
    find_stories,
)
from newsloom.web.visits import Viewer

router = APIRouter(tags=["search"])


class SizedSearch(PagedSearch):
    size: PageSize = PAGE_SIZE


class Matches(BaseModel):
    articles: Listing[Row]
    posts: Listing[Row]


class EntityProfile(BaseModel):
    name: str
    type: str
    companions: dict[str, int] = Field(description="Other names, with the stories that they share.")
    stances: list[Row] = Field(description="For each `story`, in the `press` and in `posts`.")


@router.get("/api/search")
def search(visit: Viewer, query: Annotated[SizedSearch, Query()]) -> Matches:
    """Articles and posts, latest arrival first. `articles` and `posts` are page numbers."""
    articles = find_articles(visit, query, query.articles, query.size)
    posts = find_posts(visit, query, query.posts, query.size)
    return Matches(
        articles=listing(articles.each(article_row), visit.here, "articles"),
        posts=listing(posts.each(post_row), visit.here, "posts"),
    )


@router.get("/api/search/stories")
def search_stories(visit: Viewer, query: Annotated[SearchQuery, Query()]) -> list[Row]:
    """Up to 50 stories, by how many of the latest 200 matching articles they have."""
    return [story_row(visit.store, story) for story in find_stories(visit, query, PAGE_SIZE)]


@router.get("/api/entity")
def get_entity(visit: Viewer, name: Words) -> EntityProfile:
    """From its hottest stories. `/api/stories?entity=` lists them all."""
    profile = profile_of(visit.store, name)
    return EntityProfile(
        name=profile.name,
        type=profile.type,
        companions=profile.companions,
        stances=[{"story": story.id} | stance_row(stance) for story, stance in profile.stances],
    )
