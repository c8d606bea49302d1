"""The plain data that every other part passes around. All times are aware and in UTC."""

from newsloom.records.items import (
    Article,
    Item,
    ItemId,
    Kind,
    Mention,
    Moment,
    Placement,
    Polarity,
    Post,
    Precision,
    Revision,
    Sentiment,
    ShareReason,
    StoryId,
)
from newsloom.records.reactions import Appraisal, Reaction, Stance
from newsloom.records.sources import Source
from newsloom.records.stories import Correction, Entity, FirstReport, Period, Quote, Relation, Story

__all__ = [
    "Appraisal",
    "Article",
    "Correction",
    "Entity",
    "FirstReport",
    "Item",
    "ItemId",
    "Kind",
    "Mention",
    "Moment",
    "Period",
    "Placement",
    "Polarity",
    "Post",
    "Precision",
    "Quote",
    "Reaction",
    "Relation",
    "Revision",
    "Sentiment",
    "ShareReason",
    "Source",
    "Stance",
    "Story",
    "StoryId",
]
