"""Records as rows, for the exports and the JSON API alike."""

from newsloom.export.rows import (
    ARTICLE_COLUMNS,
    DATE_COLUMNS,
    POST_COLUMNS,
    STORY_COLUMNS,
    Row,
    article_row,
    known_date,
    post_row,
    stance_row,
    story_row,
    story_span,
)
from newsloom.export.selection import Selection, select_stories, table_of

__all__ = [
    "ARTICLE_COLUMNS",
    "DATE_COLUMNS",
    "POST_COLUMNS",
    "STORY_COLUMNS",
    "Row",
    "Selection",
    "article_row",
    "known_date",
    "post_row",
    "select_stories",
    "stance_row",
    "story_row",
    "story_span",
    "table_of",
]
