"""Follows the stories as they are saved, raises alerts, and has them delivered."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import islice

from newsloom.credentials import without_login
from newsloom.newsroom.alerts import Alert, AlertLog, Link
from newsloom.newsroom.courier import Courier
from newsloom.newsroom.freshness import Freshness
from newsloom.newsroom.lineage import Lineage
from newsloom.newsroom.marks import Mark, Marks
from newsloom.newsroom.rules import Candidate
from newsloom.newsroom.triggers import (
    LastAlert,
    LatestNews,
    find_trigger,
    last_alert_of_all,
    last_arrival,
    without_imports,
)
from newsloom.newsroom.watchlists import Watchlist, Watchlists
from newsloom.records import Article, Story, StoryId
from newsloom.settings import AlertSettings
from newsloom.store import Shelf, Store

LAST_ALERTS_SHELF = "alerted_stories"
_STORIES_AT_ONCE = 200
_LINKS = 3
_WEB_ADDRESS = re.compile(r"https?://\S{1,500}", re.IGNORECASE)
_KEY = "progress"


@dataclass(frozen=True, slots=True)
class _Progress:
    """The cursor moves in the same write that records the alerts up to it, as `unfiled`.

    Filing them can be done twice with no harm, so a crash neither loses nor doubles one.
    """

    serial: int = 0
    unfiled: tuple[tuple[Alert, LastAlert], ...] = ()


class Alerter:
    """Run only by the holder of the `alerts` lease. It also lets marks follow merges."""

    def __init__(self, store: Store, settings: AlertSettings, desk_url: str) -> None:
        self._store = store
        self._progress = Shelf(store, "alert_progress", _Progress)
        self._last_alerts = Shelf(store, LAST_ALERTS_SHELF, LastAlert)
        self._log = AlertLog(store)
        self._lineage = Lineage(store)
        self._marks = Marks(store)
        self._watchlists = Watchlists(store)
        self._freshness = Freshness(store)
        self._courier = Courier(store, settings, desk_url)

    def step(self, now: datetime) -> bool:
        """Read a batch of stories and send what is due. False if there was nothing to do."""
        self._freshness.notice_sources(now)
        progress = self._filed(self._progress.get(_KEY) or _Progress())
        saved = self._store.saved_stories(progress.serial, _STORIES_AT_ONCE)
        if saved:
            raised = tuple(self._raise([story for _, story in saved], now))
            self._filed(self._advanced(progress, _Progress(saved[-1][0], raised)))
        return self._courier.deliver(now) or bool(saved)

    def _advanced(self, old: _Progress, new: _Progress) -> _Progress:
        """A process that has lost the lease unawares gives way to the other's progress."""
        stored = self._progress.update(_KEY, lambda now: new if now in (None, old) else now)
        return stored or new

    def _filed(self, progress: _Progress) -> _Progress:
        if not progress.unfiled:
            return progress
        for alert, _ in progress.unfiled:
            self._lineage.track(alert.story)
        self._last_alerts.put_many({alert.story: last for alert, last in progress.unfiled})
        self._log.put([alert for alert, _ in progress.unfiled])
        return self._filed(self._advanced(progress, replace(progress, unfiled=())))

    def _raise(self, stories: Sequence[Story], now: datetime) -> Iterator[tuple[Alert, LastAlert]]:
        self._lineage.refresh([story.id for story in stories])
        live = [story for story in stories if story.collected]
        ids = [story.id for story in live]
        watchlists, watches = self._watchlists.all(), self._marks.watches(ids)
        last, number = self._lineage.notes(self._last_alerts, ids), self._log.count() + 1
        for story in live:
            if raised := self._judge(
                story, watchlists, watches[story.id], last[story.id], number, now
            ):
                number += 1
                yield raised

    def _judge(
        self,
        story: Story,
        watchlists: Sequence[Watchlist],
        watches: Sequence[Mark],
        last: dict[StoryId, LastAlert],
        number: int,
        now: datetime,
    ) -> tuple[Alert, LastAlert] | None:
        find = partial(
            find_trigger, watchlists=watchlists, watches=watches, last=last_alert_of_all(last)
        )
        # Nearly every story fails on its own figures, and then its items need not be read.
        whole = Candidate(story)
        if not find(whole, LatestNews(story.collected, now)):
            return None
        store = self._store
        articles = store.articles(store.members(story.id, "article"))
        posts = store.posts(store.members(story.id, "post")) if whole.swing else []
        is_news = partial(self._freshness.is_news, now=now)
        scored = [post for post in posts if post.sentiment]
        candidate = without_imports(story, articles, posts)
        trigger = find(
            candidate, LatestNews(last_arrival(articles, is_news), last_arrival(scored, is_news))
        )
        if trigger is None:
            return None
        alert = Alert(
            number=number,
            raised=now,
            kind=trigger.kind,
            story=story.id,
            headline=story.headline,
            publishers=candidate.publishers,
            watchlists=trigger.watchlists,
            reasons=trigger.reasons,
            links=tuple(islice(_links(articles), _LINKS)),
        )
        # An item that was fetched before now, but is still being analysed, can raise a later alert.
        latest_item = max(item.first_seen for item in (*articles, *posts) if not item.imported)
        absorbed = tuple(id for id in last if id != story.id)
        return alert, LastAlert(latest_item, candidate.publishers, trigger.souring, absorbed)


def _links(articles: Sequence[Article]) -> Iterator[Link]:
    for article in articles:
        url = article.url or ""
        if article.copy_of is None and url.isprintable() and _WEB_ADDRESS.fullmatch(url):
            yield Link(article.title, article.publisher, without_login(url))
