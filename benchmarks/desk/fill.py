"""Fills a desk with `load/` and `tweets/emoji` in minutes, by reusing analysis.

Real: every item's text, the store and its indexes, and each story's aggregation. Reused or made up:

- Stories are the `story` column of the headlines, and the ten largest are joined into one. Each
  full article is a story of its own, dated on the headlines' first day.
- Only the titles of a story's first three articles are tagged. A repeated headline is a copy.
- The tweets have no story, date or author. A fifth are dealt out among the headlines at random,
  with made-up authors, platforms and places. All take their tone in turn from 2,000 scored ones.
- The latest articles take their sketches in turn from 100. A story's stances are its reaction.
"""

import gzip
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import msgspec

from newsloom.aggregate import Tally
from newsloom.home import Desk
from newsloom.identity import digest, story_id
from newsloom.newsroom import Alerter, OurPublishers, Rule, Watchlists
from newsloom.phrases import Background, PhraseReader, Tags
from newsloom.pipeline.lease import Tenure
from newsloom.pipeline.moods import DeskMoods
from newsloom.records import Appraisal, Article, Item, Moment, Placement, Post, Stance
from newsloom.sentiment import LocalScorer
from newsloom.sentiment.passages import Passage
from newsloom.store import Decisions, Shelf, Store, Update
from newsloom.store.shelves import appraisals
from newsloom.stories.workshop import Workshop

_NOW = datetime.now(UTC)
_AT_ONCE = 5000
_JOINED, _TAGGED, _SCORED, _SKETCHED, _LINKED_ONE_IN = 10, 3, 2000, 100, 5
# The story writer reads the sketches of the latest 20,000 when it starts, and a day's are a tie.
_WARM_UP_ARTICLES = 40_000
_PLATFORMS = ("bluesky", "mastodon", "reddit")
_PLACES = ("Athens", "Lagos", "Lima", "Oslo", "Perth", "Seoul")


def fill(desk: Desk, data: Path, one_in: int) -> None:
    """Takes one in so many of the stories, articles and tweets."""
    store, tenure = desk.store, Tenure(desk.store, "stories")
    token = tenure.acquire()
    assert token is not None
    stories = _labelled(data, one_in)
    headlines = [article for articles in stories.values() for article in articles]
    stories |= _full_articles(data, one_in, min(article.time for article in headlines))
    posts: defaultdict[str, list[Post]] = defaultdict(list)
    for batch in _batches(_posts(desk, data, one_in, headlines)):
        _add(store, token, batch, {})
        for post in batch:
            if post.story:
                posts[post.story].append(post)
    articles = sorted((a for each in stories.values() for a in each), key=lambda a: a.time)
    sketches = cycle(Workshop(desk.settings).sketcher.sketch(articles[-_SKETCHED:]))
    packed = {a.id: next(sketches).pack() for a in articles[-_WARM_UP_ARTICLES:]}
    for batch in _batches(articles):
        _add(store, token, batch, packed)
    _aggregate(desk, stories, posts)
    tenure.release()
    DeskMoods(store, desk.settings).update(_NOW)
    _set_up_newsroom(desk)


def rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path) as lines:
        yield from map(msgspec.json.decode, lines)


def _labelled(data: Path, one_in: int) -> dict[str, list[Article]]:
    groups = defaultdict(list)
    for row in rows(data / "load/headlines.jsonl.gz"):
        groups[row["story"]].append(row)
    largest_first = sorted(groups.values(), key=len, reverse=True)[::one_in]
    joined = [row for group in largest_first[:_JOINED] for row in group]
    stories = {}
    for group in (joined, *largest_first[_JOINED:]):
        story, originals = story_id(group[0]["story"]), {}
        stories[story] = [
            _article(
                row,
                datetime.fromisoformat(row["published"]).replace(tzinfo=UTC),
                Placement(story, "join", 0.9, group[0]["id"], {"words": 0.5, "meaning": 0.8}),
                originals.setdefault(row["title"], row["id"]),
            )
            for row in sorted(group, key=lambda row: row["published"])
        ]
    return stories


def _full_articles(data: Path, one_in: int, day: datetime) -> dict[str, list[Article]]:
    return {
        story_id(row["id"]): [
            _article(row, day, Placement(story_id(row["id"]), "found"), row["id"])
        ]
        for row in islice(rows(data / "load/articles.jsonl.gz"), 0, None, one_in)
    }


def _article(row: dict[str, Any], day: datetime, placement: Placement, original: str) -> Article:
    return Article(
        id=row["id"],
        title=row["title"],
        text=row.get("text", ""),
        publisher=row.get("source"),
        published=Moment(day, "day"),
        first_seen=_NOW,
        imported=True,
        lang="en",
        placement=placement,
        copy_of=None if original == row["id"] else original,
    )


def _posts(desk: Desk, data: Path, one_in: int, headlines: Sequence[Article]) -> Iterator[Post]:
    path, chance = data / "tweets/emoji.jsonl.gz", random.Random(0)
    sample = [Passage(row["text"]) for row in islice(rows(path), _SCORED)]
    tones = cycle(LocalScorer(desk.settings.sentiment).score("en", sample))
    for number, row in enumerate(islice(rows(path), 0, None, one_in)):
        fields: dict[str, Any] = {}
        if number % _LINKED_ONE_IN == 0:
            article = chance.choice(headlines)
            fields = {
                "placement": Placement(str(article.story), "text", 0.8, article.id),
                "published": Moment(article.time + timedelta(minutes=chance.randrange(2880))),
                "author": f"author{chance.randrange(100_000)}",
                "platform": chance.choice(_PLATFORMS),
                "place": chance.choice(_PLACES),
            }
        yield Post(
            id=digest(row["id"]),
            text=row["text"],
            first_seen=_NOW,
            imported=True,
            lang="en",
            sentiment=next(tones),
            **fields,
        )


def _add(store: Store, token: int, items: Sequence[Item], sketches: dict[str, bytes]) -> None:
    store.add([replace(item, placement=None) if item.story else item for item in items])
    updates = [
        Update(
            item.id,
            {"placement": item.placement} if item.story else {},
            None,
            {"sketch": sketches[item.id]} if item.id in sketches else {},
        )
        for item in items
    ]
    store.decide(token, Decisions(updates=updates))


def _aggregate(
    desk: Desk, articles: dict[str, list[Article]], posts: defaultdict[str, list[Post]]
) -> None:
    store, reader, background = desk.store, PhraseReader(desk.settings), Background()
    untagged = Tags(reader.recipe, [], [], [])
    while changed := store.changed_stories(200):
        first = [replace(a, text="") for each in changed for a in articles[each.story][:_TAGGED]]
        tags = dict(zip([article.id for article in first], reader.read(first), strict=True))
        results = []
        for changes in changed:
            tally = Tally(reader.recipe, reader.method)
            for article in articles[changes.story]:
                tally.add(replace(article, text=""), tags.get(article.id, untagged))
            tally.note_in(background, changes.story)
            story = tally.story(changes.story, posts[changes.story], background)
            results.append((changes, story, tally.pack()))
        store.save_stories(results)
        appraisals(store).put_many(
            {
                story.id: Appraisal(
                    stances=tuple(Stance(e.name, *[story.reaction] * 2) for e in story.entities[:3])
                )
                for _, story, _ in results
            }
        )
    Shelf(store, "cursors", int).put("appraiser", store.last_serial())


def _set_up_newsroom(desk: Desk) -> None:
    store = desk.store
    OurPublishers(store).set(islice(store.publishers(), 2))
    Watchlists(store).add("Markets", Rule(words=("stocks", "earnings"), publishers=3), "ida", _NOW)
    alerter = Alerter(store, desk.settings.alerts, "")
    while alerter.step(_NOW):
        pass


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, _AT_ONCE)):
        yield batch
