"""The desk's pages."""

from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse

from newsloom.records import ItemId
from newsloom.store import StoryOrder
from newsloom.web import listings
from newsloom.web.dates import span_of
from newsloom.web.folding import reports_of
from newsloom.web.parameters import DeskStore, PageNumber, RequestedStory, Words
from newsloom.web.rendering import render

_STORIES_A_PAGE = 30
_ARTICLES_A_PAGE = 50
_POSTS_A_PAGE = 25
_MATCHES_A_PAGE = 20
_FAILURES_SHOWN = 5

router = APIRouter(include_in_schema=False)


@router.get("/")
def front_page(
    request: Request, store: DeskStore, order: StoryOrder = "heat", page: PageNumber = 1
) -> HTMLResponse:
    return render(
        request,
        "front.html",
        order=order,
        stories=listings.stories(store, order, page, _STORIES_A_PAGE),
        span_of=partial(span_of, store),
        counts=store.counts(),
        failures=store.failures(_FAILURES_SHOWN),
        sources=store.sources(),
    )


@router.get("/stories/{story_id}")
def story_page(
    request: Request,
    store: DeskStore,
    story: RequestedStory,
    articles: PageNumber = 1,
    posts: PageNumber = 1,
) -> HTMLResponse:
    return render(
        request,
        "story.html",
        story=story,
        span_of=partial(span_of, store),
        reports=reports_of(store, story.id, articles, _ARTICLES_A_PAGE),
        posts=listings.posts_of(store, story.id, posts, _POSTS_A_PAGE),
        related=listings.related_to(store, story.id),
    )


@router.get("/articles/{article_id}")
def article_page(request: Request, store: DeskStore, article_id: ItemId) -> HTMLResponse:
    found = store.articles([article_id])
    if not found:
        raise HTTPException(HTTPStatus.NOT_FOUND, "This desk has no article with that id.")
    (article,) = found
    others = (article.copy_of, article.placement.nearest if article.placement else None)
    return render(
        request,
        "article.html",
        article=article,
        story=store.story(article.story) if article.story else None,
        others={other.id: other for other in store.articles(list(filter(None, others)))},
    )


@router.get("/search")
def search_page(
    request: Request,
    store: DeskStore,
    q: Words = "",
    articles: PageNumber = 1,
    posts: PageNumber = 1,
) -> HTMLResponse:
    found_articles = listings.articles_with(store, q, articles, _MATCHES_A_PAGE)
    found_posts = listings.posts_with(store, q, posts, _MATCHES_A_PAGE)
    story_ids = {item.story for item in (*found_articles.entries, *found_posts.entries)}
    return render(
        request,
        "search.html",
        words=q.strip(),
        articles=found_articles,
        posts=found_posts,
        stories={id: store.story(id) for id in story_ids if id},
    )
