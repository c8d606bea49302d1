"""Records for tests, and the real pipeline to run them through."""

from datetime import UTC, datetime, timedelta

from newsloom.identity import article_id, post_id
from newsloom.pipeline.runner import Runner
from newsloom.records import Article, Moment, Post
from newsloom.settings import Settings

START = datetime(2024, 5, 6, 8, tzinfo=UTC)
SEEN = datetime(2025, 1, 1, tzinfo=UTC)


def at(hours):
    return None if hours is None else Moment(START + timedelta(hours=hours))


def article(title, text="", *, hours=0, url=None, **fields):
    """Published so many `hours` after the start, or undated if that is None."""
    identity = article_id(url, title, text, fields.get("publisher"), str(hours))
    defaults = {"id": identity, "first_seen": SEEN, "published": at(hours), "lang": "en"}
    return Article(title=title, text=text, url=url, **defaults | fields)


def post(text, *, hours=1, url=None, **fields):
    identity = post_id(url, fields.get("author"), text, fields.get("external_id"), str(hours))
    defaults = {"id": identity, "first_seen": SEEN, "published": at(hours), "lang": "en"}
    return Post(text=text, url=url, **defaults | fields)


def analyse(store, *items, settings=None):
    store.add(items)
    Runner(store, settings or Settings()).drain()
