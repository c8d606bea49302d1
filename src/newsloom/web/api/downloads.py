"""Lists as CSV that a spreadsheet opens safely."""

import io
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from newsloom import export
from newsloom.records import StoryId
from newsloom.tables import write_table
from newsloom.web.views.cards import StoryQuery, list_stories
from newsloom.web.views.search import SearchQuery, find_articles, find_posts
from newsloom.web.views.stories import find_story
from newsloom.web.visits import Viewer

MOST_ROWS = 1000


class Csv(Response):
    media_type = "text/csv"


router = APIRouter(tags=["downloads"], default_response_class=Csv)


@router.get("/api/stories.csv")
def download_stories(visit: Viewer, query: Annotated[StoryQuery, Query()]) -> Csv:
    """The first 1,000 stories of a list."""
    stories = list_stories(visit, query, 1, MOST_ROWS).entries
    rows = (export.story_row(visit.store, story) for story in stories)
    return _csv("stories", export.STORY_COLUMNS, rows)


@router.get("/api/stories/{story_id}/{what}.csv")
def download_members(visit: Viewer, story_id: StoryId, what: Literal["articles", "posts"]) -> Csv:
    """All of a story's articles or posts."""
    selection = export.Selection(story=find_story(visit, story_id).id)
    return _csv(what, *export.table_of(what, visit.store, selection))


@router.get("/api/search/{what}.csv")
def download_matches(
    visit: Viewer, what: Literal["articles", "posts"], query: Annotated[SearchQuery, Query()]
) -> Csv:
    """The first 1,000 articles or posts that a search finds."""
    if what == "articles":
        articles = find_articles(visit, query, 1, MOST_ROWS).entries
        return _csv(what, export.ARTICLE_COLUMNS, map(export.article_row, articles))
    posts = find_posts(visit, query, 1, MOST_ROWS).entries
    return _csv(what, export.POST_COLUMNS, map(export.post_row, posts))


def _csv(name: str, columns: Sequence[str], rows: Iterable[export.Row]) -> Csv:
    table = io.BytesIO()
    write_table(rows, table, "csv", columns)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Csv(table.getvalue(), headers=headers)
