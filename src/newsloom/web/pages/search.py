"""The search page."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from newsloom.web.rendering import render
from newsloom.web.views.cards import cards_of
from newsloom.web.views.search import PagedSearch, find_articles, find_posts, find_stories
from newsloom.web.visits import Viewer

_MATCHES_A_PAGE = 20
_STORIES_SHOWN = 6

router = APIRouter()


@router.get("/search")
def search_page(visit: Viewer, query: Annotated[PagedSearch, Query()]) -> Response:
    articles = find_articles(visit, query, query.articles, _MATCHES_A_PAGE)
    posts = find_posts(visit, query, query.posts, _MATCHES_A_PAGE)
    story_ids = {item.story for item in (*articles.entries, *posts.entries)}
    stories = {id: visit.store.story(id) for id in story_ids if id}
    is_opening = query.given and query.articles == query.posts == 1
    cards = cards_of(visit, find_stories(visit, query, _STORIES_SHOWN)) if is_opening else []
    found = {"articles": articles, "posts": posts, "stories": stories, "cards": cards}
    return render(visit, "search.html", query=query, **found)
