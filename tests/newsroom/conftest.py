import json
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count

import pytest

from newsloom.aggregate.coverage import Coverage
from newsloom.aggregate.reaction import reaction
from newsloom.records import Article, Moment, Period, Placement, Post, Sentiment, Story
from newsloom.store import Decisions, Lease, Update

HOUR = timedelta(hours=1)


class News:
    """Puts articles and posts into the stories that a test names, on a clock of its own."""

    def __init__(self, store):
        self.store = store
        self.now = datetime(2024, 5, 6, 9, tzinfo=UTC)
        self._numbers = count()
        store.swap_lease("stories", None, Lease("test", 1, self.now))

    def wait(self, **time):
        self.now += timedelta(**time)
        return self.now

    def report(self, story, publishers=1, age=timedelta(0), **fields):
        """`publishers` is a number of new ones, or their names."""
        self.wait(seconds=1)
        articles = []
        for name in [None] * publishers if isinstance(publishers, int) else publishers:
            n = next(self._numbers)
            usual = {
                "title": f"The {story} story",
                "url": f"https://paper{n}.example/{story}",
                "publisher": name or f"paper{n}.example",
                "published": Moment(self.now - age),
            }
            articles.append(Article(id=f"a{n}", first_seen=self.now, **usual | fields))
        return self._add(story, articles)

    def react(self, story, imported=False, **tones):
        self.wait(seconds=1)
        posts = [
            Post(
                id=(id := f"p{next(self._numbers)}"),
                author=id,
                first_seen=self.now,
                published=Moment(self.now),
                imported=imported,
                sentiment=Sentiment(tone, {tone: 1.0}),
            )
            for tone, number in tones.items()
            for _ in range(number)
        ]
        return self._add(story, posts)

    def merge(self, ended, survivor):
        self.store.decide(1, Decisions(merges=[(ended, survivor)]))
        return self._save(survivor)

    def move(self, items, story):
        updates = [Update(id, {"placement": Placement(story, "editor")}, None) for id in items]
        self.store.decide(1, Decisions(updates=updates))
        return self._save(story)

    def _add(self, story, items):
        self.store.add(items)
        return self.move([item.id for item in items], story)

    def _save(self, story):
        changed = self.store.changed_stories(1000)
        self.store.save_stories([(each, self._story(each.story), b"") for each in changed])
        return self.store.story(story)

    def _story(self, id):
        articles = self.store.articles(self.store.members(id, "article"))
        posts = self.store.posts(self.store.members(id, "post"))
        coverage = Coverage()
        for article in articles:
            coverage.add(article)
        hours = {}
        for post in posts:
            hours.setdefault(post.time.replace(minute=0, second=0), []).append(post)
        return Story(
            id=id,
            lang="en",
            headline=articles[0].title,
            started=articles[0].time,
            updated=articles[-1].time,
            dated=True,
            heat=coverage.heat.level,
            articles=len(articles),
            copies=0,
            posts=len(posts),
            publishers=tuple(coverage.publisher_names),
            independent_publishers=coverage.independent_publishers,
            first_report=coverage.first_report,
            reaction=reaction(posts),
            joined={a.publisher: a.published for a in reversed(articles) if a.published},
            collected=max((a.first_seen for a in articles if not a.imported), default=None),
            timeline=tuple(
                Period(hour, hour + HOUR, 0, len(those), reaction(those))
                for hour, those in hours.items()
            ),
        )


@pytest.fixture
def news(store):
    return News(store)


@pytest.fixture
def story_with(news):
    plain = news.report("plain")
    return lambda **fields: replace(plain, **fields)


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_down = self.path in self.server.down
        if not is_down:
            self.server.received.setdefault(self.path, []).append(message)
        self.send_response(503 if is_down else 200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hooks():
    """A server that keeps what is posted to each path, unless the path is `down`."""
    with HTTPServer(("127.0.0.1", 0), _Hook) as server:
        server.received, server.down = {}, set()
        server.url = f"json://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
