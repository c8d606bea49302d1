"""Whether a story that has changed deserves an alert."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from newsloom.aggregate.coverage import Coverage
from newsloom.aggregate.reaction import reaction
from newsloom.newsroom.escalation import has_escalated
from newsloom.newsroom.marks import Mark
from newsloom.newsroom.rules import Candidate
from newsloom.newsroom.swings import swing_between
from newsloom.newsroom.watchlists import Watchlist
from newsloom.records import Article, Item, Post, Story, StoryId

_WATCHED_SWING = 20


@dataclass(frozen=True, slots=True)
class LastAlert:
    """Where a story stood at its last alert, which also stood for the merged stories in `covers`.

    `souring` is the direction of the last swing that alerted: true if towards the negative.
    """

    at: datetime
    publishers: int
    souring: bool | None = None
    covers: tuple[StoryId, ...] = ()


@dataclass(frozen=True, slots=True)
class LatestNews:
    """When the story last got an article, and a scored post, that was news."""

    article: datetime | None
    post: datetime | None


@dataclass(frozen=True, slots=True)
class Trigger:
    kind: Literal["match", "escalation", "swing"]
    watchlists: tuple[str, ...]
    reasons: tuple[str, ...]
    souring: bool | None


def last_alert_of_all(last: Mapping[StoryId, LastAlert]) -> LastAlert | None:
    """Merged stories count as the sum of their parts, so that merging is no escalation."""
    if not last:
        return None
    covered = {id for each in last.values() for id in each.covers}
    latest = max(last.values(), key=lambda each: each.at)
    parts = sum(each.publishers for id, each in last.items() if id not in covered)
    return LastAlert(latest.at, max(parts, latest.publishers), latest.souring)


def without_imports(story: Story, articles: Sequence[Article], posts: Sequence[Post]) -> Candidate:
    """The story with only the publishers and the swing that collected items bear out."""
    candidate, coverage = Candidate(story), Coverage()
    for article in articles:
        if not article.imported:
            coverage.add(article)
    candidate.publishers = min(candidate.publishers, coverage.independent_publishers)
    if swing := candidate.swing:
        dated = [post for post in posts if post.published and not post.imported]
        before = reaction([post for post in dated if post.time < swing.since])
        after = reaction([post for post in dated if post.time >= swing.since])
        candidate.swing = swing_between(before, after, swing.since)
    return candidate


def last_arrival(items: Sequence[Item], is_news: Callable[[Item], bool]) -> datetime | None:
    return max((item.first_seen for item in items if is_news(item)), default=None)


def find_trigger(
    candidate: Candidate,
    news: LatestNews,
    watchlists: Sequence[Watchlist],
    watches: Sequence[Mark],
    last: LastAlert | None,
) -> Trigger | None:
    """Each alert needs news that came after the rule or the watch, and after the last alert."""

    def is_after(arrived: datetime | None, since: datetime) -> bool:
        return arrived is not None and arrived >= since and (last is None or arrived > last.at)

    def has_news(watchlist: Watchlist) -> bool:
        return is_after(news.post if watchlist.rule.swing else news.article, watchlist.since)

    matches = [(w, why) for w in watchlists if has_news(w) and (why := w.rule.reasons(candidate))]
    names = tuple(watchlist.name for watchlist, _ in matches)
    reasons = tuple(dict.fromkeys(reason for _, why in matches for reason in why))
    souring = last.souring if last else None

    swing = candidate.swing
    if swing and swing.is_souring != souring:
        is_watched = any(is_after(news.post, watch.at) for watch in watches)
        is_in_a_rule = any(watchlist.rule.swing for watchlist, _ in matches)
        if is_in_a_rule or (is_watched and swing.points >= _WATCHED_SWING):
            reasons = tuple(dict.fromkeys((str(swing), *reasons)))
            return Trigger("swing", names, reasons, swing.is_souring)
    if last is None and matches:
        return Trigger("match", names, reasons, None)

    floor = last.publishers if last else 0
    baselines = [max(floor, w.publishers) for w in watches if is_after(news.article, w.at)]
    if last and matches and is_after(news.article, last.at):
        baselines.append(floor)
    if baselines and has_escalated(min(baselines), candidate.publishers):
        growth = f"Grew from {min(baselines)} to {candidate.publishers} independent publishers"
        return Trigger("escalation", names, (growth, *reasons), souring)
    return None
