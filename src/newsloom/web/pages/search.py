"""The search page."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from newsloom.web.rendering import render
from newsloom.web.views.fields import PageNumber
from newsloom.web.views.search import SearchQuery, find_articles, find_posts
from newsloom.web.visits import Viewer

_MATCHES_A_PAGE = 20

router = APIRouter()


class PagedSearch(SearchQuery):
    articles: PageNumber = 1
    posts: PageNumber = 1


@router.get("/search")
def search_page(visit: Viewer, query: Annotated[PagedSearch, Query()]) -> Response:
    articles = find_articles(visit, query, query.articles, _MATCHES_A_PAGE)
    posts = find_posts(visit, query, query.posts, _MATCHES_A_PAGE)
    story_ids = {item.story for item in (*articles.entries, *posts.entries)}
    stories = {id: visit.store.story(id) for id in story_ids if id}
    return render(
        visit, "search.html", query=query, articles=articles, posts=posts, stories=stories
    )
