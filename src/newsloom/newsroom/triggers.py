"""Whether a story that has changed deserves an alert."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from newsloom.aggregate.coverage import Coverage
from newsloom.aggregate.reaction import reaction
from newsloom.newsroom.escalation import has_escalated
from newsloom.newsroom.marks import Mark
from newsloom.newsroom.rules import Subject
from newsloom.newsroom.swings import swing_between
from newsloom.newsroom.watchlists import Watchlist
from newsloom.records import Article, Item, Post, Story, StoryId

_WATCHED_SWING = 20


@dataclass(frozen=True, slots=True)
class Told:
    """Where a story stood at its last alert. That alert also spoke for the stories in `covers`."""

    at: datetime
    publishers: int
    souring: bool | None = None
    covers: tuple[StoryId, ...] = ()


@dataclass(frozen=True, slots=True)
class Arrival:
    """When the story last got an article, and a scored post, that was news."""

    article: datetime | None
    post: datetime | None


@dataclass(frozen=True, slots=True)
class Trigger:
    kind: Literal["match", "escalation", "swing"]
    watchlists: tuple[str, ...]
    reasons: tuple[str, ...]
    souring: bool | None


def told_together(told: Mapping[StoryId, Told]) -> Told | None:
    """Merged stories count as the sum of their parts, so that merging is no escalation."""
    if not told:
        return None
    covered = {id for each in told.values() for id in each.covers}
    latest = max(told.values(), key=lambda each: each.at)
    parts = sum(each.publishers for id, each in told.items() if id not in covered)
    return Told(latest.at, max(parts, latest.publishers), latest.souring)


def without_imports(story: Story, articles: Sequence[Article], posts: Sequence[Post]) -> Subject:
    """The story with only the publishers and the swing that collected items bear out."""
    subject, coverage = Subject(story), Coverage()
    for article in articles:
        if not article.imported:
            coverage.add(article)
    subject.publishers = min(subject.publishers, coverage.independent_publishers)
    if swing := subject.swing:
        dated = [post for post in posts if post.published and not post.imported]
        before = reaction([post for post in dated if post.time < swing.since])
        after = reaction([post for post in dated if post.time >= swing.since])
        subject.swing = swing_between(before, after, swing.since)
    return subject


def last_arrival(items: Sequence[Item], is_news: Callable[[Item], bool]) -> datetime | None:
    return max((item.first_seen for item in items if is_news(item)), default=None)


def find_trigger(
    subject: Subject,
    arrival: Arrival,
    watchlists: Sequence[Watchlist],
    watches: Sequence[Mark],
    told: Told | None,
) -> Trigger | None:
    """Each alert needs news that came after the rule or the watch, and after the last alert."""

    def is_after(arrived: datetime | None, since: datetime) -> bool:
        return arrived is not None and arrived >= since and (told is None or arrived > told.at)

    def is_set_off(watchlist: Watchlist) -> bool:
        return is_after(arrival.post if watchlist.rule.swing else arrival.article, watchlist.since)

    matches = [(w, why) for w in watchlists if is_set_off(w) and (why := w.rule.reasons(subject))]
    names = tuple(watchlist.name for watchlist, _ in matches)
    reasons = tuple(dict.fromkeys(reason for _, why in matches for reason in why))
    souring = told.souring if told else None

    swing = subject.swing
    if swing and swing.is_souring != souring:
        is_watched = any(is_after(arrival.post, watch.at) for watch in watches)
        is_ruled = any(watchlist.rule.swing for watchlist, _ in matches)
        if is_ruled or (is_watched and swing.points >= _WATCHED_SWING):
            reasons = tuple(dict.fromkeys((str(swing), *reasons)))
            return Trigger("swing", names, reasons, swing.is_souring)
    if told is None and matches:
        return Trigger("match", names, reasons, None)

    floor = told.publishers if told else 0
    baselines = [max(floor, w.publishers) for w in watches if is_after(arrival.article, w.at)]
    if told and matches and is_after(arrival.article, told.at):
        baselines.append(floor)
    if baselines and has_escalated(min(baselines), subject.publishers):
        growth = f"Grew from {min(baselines)} to {subject.publishers} independent publishers"
        return Trigger("escalation", names, (growth, *reasons), souring)
    return None
