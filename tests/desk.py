"""Records for tests, and the real pipeline to run them through."""

import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from newsloom.identity import article_id, post_id
from newsloom.pipeline.runner import Runner
from newsloom.records import Article, Correction, Moment, Post
from newsloom.settings import Settings
from tests.feed_server import eventually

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


def correct(store, action, *, items=(), **fields):
    """Makes a correction, and returns it as the story writer left it."""
    ids = tuple(getattr(item, "id", item) for item in items)
    made = store.add_correction(Correction(action=action, items=ids, made=SEEN, **fields))
    analyse(store)
    return store.corrections()[made.number - 1]


def undo(store, correction):
    assert store.request_undo(correction.number, "ida")
    analyse(store)
    return store.corrections()[correction.number - 1]


def stored(store, item):
    (found,) = store.articles([item.id]) or store.posts([item.id])
    return found


def story_of(store, *items):
    """The one story that all these items are in, or None if none of them is in any."""
    (story,) = {stored(store, item).story for item in items}
    return story


def placements(store):
    items = store.articles([*store.item_ids("article")]) + store.posts([*store.item_ids("post")])
    return {item.id: item.placement for item in items}


def groups(store):
    """The ids of each story's articles, whatever the stories themselves are called."""
    return {frozenset(store.members(story.id, "article")) for story in store.all_stories()}


def grouped(*events):
    return {frozenset(item.id for item in event) for event in events}


@contextmanager
def running(store, settings=None):
    """A desk that keeps its memory, as under `serve`. Yields a function that feeds it and waits."""

    def feed(*items, backlog=False):
        store.add(items, backlog=backlog)
        eventually(lambda: not (store.corrections(["waiting", "undoing"]) or store.pending()), 120)

    stop = threading.Event()
    runner = threading.Thread(target=Runner(store, settings or Settings()).run, args=[stop])
    runner.start()
    try:
        eventually(lambda: (lease := store.lease("stories")) and lease.expires > datetime.now(UTC))
        yield feed
    finally:
        stop.set()
        runner.join()
