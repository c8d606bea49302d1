"""The columns of an article, a post and a story."""

from datetime import datetime
from typing import Any, TypeAlias

from msgspec import to_builtins

from newsloom.records import Appraisal, Article, Item, Moment, Post, Reaction, Stance, Story
from newsloom.store import Store
from newsloom.store.shelves import appraisals

Row: TypeAlias = dict[str, Any]

_ITEM_COLUMNS = ("url", "published", "first_seen", "lang", "story", "rule", "score", "nearest")
ARTICLE_COLUMNS = (
    *("id", "external_id", "title", "text", "publisher"),
    *_ITEM_COLUMNS,
    *("evidence", "copy_of", "teaser", "revisions", "collected_from"),
)
POST_COLUMNS = (
    *("id", "external_id", "text", "author", "platform", "place"),
    *_ITEM_COLUMNS,
    *("sentiment", "probabilities", "share", "links", "reply_to", "quote_of", "repost", "bot"),
    *("counts", "edited", "age_band", "gender", "attributes", "collected_from"),
)
STORY_COLUMNS = (
    *("id", "headline", "lang", "started", "updated", "dated", "articles", "copies", "posts"),
    *("publishers", "independent_publishers", "first_reporter", "tied_for_first", "first_reported"),
    *("reaction_sample", "percent_positive", "percent_neutral", "percent_negative"),
    *("phrases", "entities", "summary", "reaction", "reaction_by", "timeline", "stances", "moods"),
)
DATE_COLUMNS = ("published", "first_seen", "edited", "started", "updated", "first_reported")


def article_row(article: Article) -> Row:
    return _row(article, ARTICLE_COLUMNS, _item_fields(article))


def post_row(post: Post) -> Row:
    derived = {
        "sentiment": post.sentiment.label if post.sentiment else None,
        "probabilities": post.sentiment.probabilities if post.sentiment else None,
        "age_band": post.attributes.get("age_band"),
        "gender": post.attributes.get("gender"),
    }
    return _row(post, POST_COLUMNS, _item_fields(post) | derived)


def story_row(store: Store, story: Story) -> Row:
    started, updated = story_span(store, story)
    first = story.first_report.publishers if story.first_report else ()
    appraisal = appraisals(store).get(story.id) or Appraisal()
    percentages = story.reaction.percentages or {}
    derived = {
        "started": _iso(started),
        "updated": _iso(updated),
        "first_reporter": first[0] if len(first) == 1 else None,
        "tied_for_first": first if len(first) > 1 else (),
        "first_reported": _iso(story.first_report.published if story.first_report else None),
        # A spreadsheet cannot sort by what is nested in `reaction`.
        "reaction_sample": story.reaction.sample,
        "percent_positive": percentages.get("positive"),
        "percent_neutral": percentages.get("neutral"),
        "percent_negative": percentages.get("negative"),
        "reaction": reaction_row(story.reaction),
        "reaction_by": [
            {"facet": facet, "group": group, **reaction_row(reaction)}
            for facet, groups in story.reaction_by.items()
            for group, reaction in groups.items()
        ],
        "timeline": [
            to_builtins(period) | {"reaction": reaction_row(period.reaction)}
            for period in story.timeline
        ],
        "stances": list(map(stance_row, appraisal.stances)),
        "moods": appraisal.moods,
    }
    return _row(story, STORY_COLUMNS, derived)


def stance_row(stance: Stance) -> Row:
    press, posts = reaction_row(stance.press), reaction_row(stance.posts)
    return {"entity": stance.entity, "press": press, "posts": posts}


def reaction_row(reaction: Reaction) -> Row:
    derived = {name: getattr(reaction, name) for name in ("sample", "percentages", "intervals")}
    return {**to_builtins(reaction), **derived}


def story_span(store: Store, story: Story) -> tuple[Moment | datetime, Moment | datetime]:
    """The dates of the story's first and last article, each as `known_date` gives it."""
    started, updated = (
        known_date(time, store.published_at(story.id, time))
        for time in (story.started, story.updated)
    )
    return started, updated


def known_date(time: datetime, published: Moment | None) -> Moment | datetime:
    """The date of publication if an item's `time` comes from it, or else when it was first seen."""
    return published if published and published.at == time else time


def _item_fields(item: Item) -> Row:
    placed = {
        name: getattr(item.placement, name, None)
        for name in ("rule", "score", "nearest", "evidence")
    }
    return placed | {
        "published": _iso(item.published),
        "first_seen": _iso(item.first_seen),
        # A column named `source` would be read back as the publisher.
        "collected_from": item.source,
    }


def _row(record: object, columns: tuple[str, ...], derived: Row) -> Row:
    row: Row = to_builtins(
        {name: derived[name] if name in derived else getattr(record, name) for name in columns}
    )
    return row


def _iso(time: Moment | datetime | None) -> str | None:
    if isinstance(time, datetime):
        return time.isoformat(timespec="seconds")
    return time.isoformat() if time else None
