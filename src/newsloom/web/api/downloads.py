"""Lists as CSV that a spreadsheet opens safely."""

import io
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from newsloom import export
from newsloom.records import Reaction, StoryId
from newsloom.tables import write_table
from newsloom.web.views.cards import Card, StoryQuery, list_cards
from newsloom.web.views.search import SearchQuery, find_articles, find_posts
from newsloom.web.views.stories import find_story
from newsloom.web.visits import Viewer, Visit

MOST_ROWS = 1000
# JSON in a cell is of no use in a spreadsheet.
_NESTED = ("summary", "reaction", "reaction_by", "timeline", "stances", "moods")
_STORY_COLUMNS = (
    *(column for column in export.STORY_COLUMNS if column not in _NESTED),
    *("our_standing", "claimed_by", "link"),
)
_TONES = ("positive", "neutral", "negative")
_REACTION_COLUMNS = ("facet", "group", "sample", *_TONES, *(f"percent_{tone}" for tone in _TONES))


class Csv(Response):
    media_type = "text/csv"


router = APIRouter(tags=["downloads"], default_response_class=Csv)


@router.get("/api/stories.csv")
def download_stories(visit: Viewer, query: Annotated[StoryQuery, Query()]) -> Csv:
    """The first 1,000 stories of a list."""
    cards = list_cards(visit, query, 1, MOST_ROWS).entries
    return _csv("stories", _STORY_COLUMNS, (_story_row(visit, card) for card in cards))


@router.get("/api/stories/{story_id}/reaction.csv")
def download_reaction(visit: Viewer, story_id: StoryId) -> Csv:
    """The authors of each tone, in all and in each group."""
    story = find_story(visit, story_id)
    facets = [("all", {"all": story.reaction}), *story.reaction_by.items()]
    rows = (_reaction_row(facet, *group) for facet, groups in facets for group in groups.items())
    return _csv("reaction", _REACTION_COLUMNS, rows)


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


def _story_row(visit: Visit, card: Card) -> export.Row:
    return export.story_row(visit.store, card.story) | {
        "entities": [entity.name for entity in card.story.entities],
        "our_standing": card.standing.place if card.standing else None,
        "claimed_by": card.marks.claim.editor if card.marks.claim else None,
        "link": f"{visit.desk_url}/stories/{card.story.id}",
    }


def _reaction_row(facet: str, group: str, reaction: Reaction) -> export.Row:
    counts = {name: getattr(reaction, name) for name in ("sample", *_TONES)}
    shares = {f"percent_{tone}": share for tone, share in (reaction.percentages or {}).items()}
    return dict.fromkeys(_REACTION_COLUMNS) | {"facet": facet, "group": group} | counts | shares


def _csv(name: str, columns: Sequence[str], rows: Iterable[export.Row]) -> Csv:
    table = io.BytesIO()
    write_table(rows, table, "csv", columns)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Csv(table.getvalue(), headers=headers)
