"""Stories, their parts and their marks. Rows are those of `newsloom export`."""

from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, ConfigDict, Field
from starlette.datastructures import URL

from newsloom import metagraphs
from newsloom.aggregate.graphml import to_graphml
from newsloom.collect import LookupLine, lookup_lines
from newsloom.export import Row, article_row, post_row, story_row
from newsloom.newsroom import Novelty, Standing, StoryMarks
from newsloom.records import ItemId, Polarity, StoryId
from newsloom.web.api.listings import PAGE_SIZE, Listing, listing
from newsloom.web.views import stories
from newsloom.web.views.cards import Card, StoryQuery, cards_of, list_cards
from newsloom.web.views.fields import PageNumber, PageSize
from newsloom.web.views.moods import MoodOutlook, mood_outlook
from newsloom.web.views.stories import MarkAction, find_story
from newsloom.web.visits import Editor, Viewer, Visit

router = APIRouter(tags=["stories"])


class PagedStories(StoryQuery):
    page: PageNumber = 1
    size: PageSize = PAGE_SIZE


class StoryRow(BaseModel):
    """The story's exported fields, and how it stands for the caller."""

    model_config = ConfigDict(extra="allow")

    id: StoryId
    headline: str
    marks: StoryMarks
    novelty: Novelty | None = Field(description="What is new since the caller last saw its page.")
    standing: Standing | None = Field(description="Null until some publisher is ours.")


class Related(BaseModel):
    id: StoryId
    headline: str
    likeness: float


class StoryDetail(StoryRow):
    joined: dict[str, str] = Field(description="When each publisher first had it.")
    typical_posts: dict[Polarity, list[Row]]
    related: list[Related]
    networks: list[LookupLine] = Field(description="What each gave when asked for its discussion.")
    mood_outlook: MoodOutlook | None = Field(description="Why it has no moods, if it has none.")
    article_page: Listing[Row]
    post_page: Listing[Row]


@router.get("/api/stories")
def get_stories(visit: Viewer, query: Annotated[PagedStories, Query()]) -> Listing[StoryRow]:
    """`missing` are those that none of our publishers has, and `ours` the others."""
    cards = list_cards(visit, query, query.page, query.size)
    return listing(cards.each(lambda card: StoryRow(**_fields(visit, card))), visit.here)


@router.get("/api/stories/{story_id}")
def get_story(visit: Viewer, story_id: StoryId) -> StoryDetail:
    """A story with the first page of its articles and of its posts. A merged id redirects."""
    store, story, path = visit.store, find_story(visit, story_id), visit.here.path
    articles = stories.articles_of(store, story.id, 1, PAGE_SIZE).each(article_row)
    posts = stories.posts_of(store, story.id, 1, PAGE_SIZE).each(post_row)
    typical, settings = stories.typical_posts(store, story), visit.desk.settings
    fields = _fields(visit, *cards_of(visit, [story]))
    return StoryDetail(
        **fields,
        joined={publisher: moment.isoformat() for publisher, moment in story.joined.items()},
        typical_posts={tone: list(map(post_row, chosen)) for tone, chosen in typical.items()},
        related=[
            Related(id=other.id, headline=other.headline, likeness=likeness)
            for other, likeness in stories.related_to(store, story.id)
        ],
        networks=lookup_lines(store, settings.collect, story.id, visit.now),
        mood_outlook=None if fields["moods"] else mood_outlook(store, settings.moods, story.lang),
        article_page=listing(articles, URL(f"{path}/articles")),
        post_page=listing(posts, URL(f"{path}/posts")),
    )


@router.get("/api/stories/{story_id}/articles")
def get_articles(
    visit: Viewer, story_id: StoryId, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Listing[Row]:
    """A story's articles, copies included, in time order."""
    articles = stories.articles_of(visit.store, find_story(visit, story_id).id, page, size)
    return listing(articles.each(article_row), visit.here)


@router.get("/api/stories/{story_id}/posts")
def get_posts(
    visit: Viewer, story_id: StoryId, page: PageNumber = 1, size: PageSize = PAGE_SIZE
) -> Listing[Row]:
    """A story's posts in time order."""
    posts = stories.posts_of(visit.store, find_story(visit, story_id).id, page, size)
    return listing(posts.each(post_row), visit.here)


@router.get("/api/stories/{story_id}/metagraph")
def get_metagraph(
    visit: Viewer, story_id: StoryId, format: Literal["json", "graphml"] = "json"
) -> Response:
    """The whole of it, as `newsloom metagraph` writes it."""
    graph = metagraphs.of_story(visit.store, find_story(visit, story_id).id)
    if format == "json":
        return Response(msgspec.json.encode(graph), media_type="application/json")
    headers = {"Content-Disposition": 'attachment; filename="story.graphml"'}
    return Response(to_graphml(graph), headers=headers, media_type="application/graphml+xml")


@router.post("/api/stories/{story_id}/marks")
def mark_story(
    visit: Editor, story_id: StoryId, action: Annotated[MarkAction, Body(embed=True)]
) -> StoryMarks:
    """Claiming or releasing what another editor has claimed is a 409. An admin may release it."""
    story = find_story(visit, story_id)
    stories.mark(visit, story.id, action)
    return visit.desk.marks.of([story], visit.caller.name)[story.id]


@router.get("/api/articles/{article_id}")
def get_article(visit: Viewer, article_id: ItemId) -> Row:
    """An article with its text, its earlier headlines and the evidence that placed it."""
    return article_row(stories.find_article(visit.store, article_id))


def _fields(visit: Visit, card: Card) -> Row:
    own = {"marks": card.marks, "novelty": card.novelty, "standing": card.standing}
    return story_row(visit.store, card.story) | own
