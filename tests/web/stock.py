"""Puts finished stories into a store, so that a test says exactly what the desk has to show."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from argon2 import PasswordHasher

from newsloom.accounts import ROLES, Accounts
from newsloom.records import Article, Moment, Period, Placement, Post, Reaction, Story
from newsloom.settings import Settings
from newsloom.store import Decisions, Lease, Update
from newsloom.web import create_app

PASSWORD = "a long enough password"
NOON = datetime(2016, 5, 13, 12, tzinfo=UTC)
SEEN = datetime(2024, 3, 10, 8, 30, tzinfo=UTC)


def desk_app(store, *, on_loopback=True, notice=None, **desk):
    settings = Settings(desk={"timezone": "UTC"} | desk)
    return create_app(store, settings, on_loopback=on_loopback, notice=notice)


def add_users(store):
    """One named after each role."""
    accounts = Accounts(store, PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
    for role in reversed(ROLES):
        accounts.users.add(role, PASSWORD, role, SEEN)
    return accounts


def hours(*counts):
    """A timeline with so many articles in each hour."""
    hour, tone = timedelta(hours=1), Reaction(positive=1, negative=2)
    return tuple(
        Period(NOON + n * hour, NOON + (n + 1) * hour, count, 3, tone)
        for n, count in enumerate(counts)
    )


def article(id, minute=0, **fields):
    defaults = {"title": f"Headline {id}", "published": Moment(NOON + timedelta(minutes=minute))}
    return Article(id=id, first_seen=SEEN, lang="en", **defaults | fields)


def post(id, minute=0, **fields):
    published = Moment(NOON + timedelta(minutes=minute))
    defaults = {"text": f"Words of {id}", "published": published, "lang": "en"}
    return Post(id=id, first_seen=SEEN, **defaults | fields)


def decide(store, **decisions):
    store.swap_lease("stories", None, Lease("test", 1, SEEN))
    store.decide(1, Decisions(**decisions))


def place(store, story, items):
    store.add([replace(item, placement=None) for item in items])
    founding = Placement(story, "found")
    updates = [Update(item.id, {"placement": item.placement or founding}, None) for item in items]
    decide(store, updates=updates)


def add_story(store, id, articles=None, posts=(), **fields):
    articles = articles or [article(f"{id}-1")]
    place(store, id, [*articles, *posts])
    publishers = tuple(dict.fromkeys(each.publisher for each in articles if each.publisher))
    story = Story(
        id=id,
        lang="en",
        headline=f"Story {id}",
        started=min(each.time for each in articles),
        updated=max(each.time for each in articles),
        dated=any(each.published for each in articles),
        heat=0.0,
        articles=len(articles),
        copies=sum(each.copy_of is not None for each in articles),
        posts=len(posts),
        publishers=publishers,
        independent_publishers=len(publishers),
        first_report=None,
        reaction=Reaction(),
    )
    return save(store, replace(story, **fields))


def grow(store, story, *articles):
    place(store, story.id, articles)
    return save(store, replace(story, articles=story.articles + len(articles)))


def save(store, story):
    (changes,) = (each for each in store.changed_stories(100) if each.story == story.id)
    store.save_stories([(changes, story, b"")])
    return story
