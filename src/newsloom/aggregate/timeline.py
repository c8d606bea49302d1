"""A story's articles and reaction over time, in periods no finer than their dates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from newsloom.aggregate.reaction import reaction
from newsloom.records import Article, Item, Period, Post

_QUARTER, _HOUR, _DAY = 900, 3600, 86_400
_WIDTHS = (_QUARTER, *(n * _HOUR for n in (1, 3, 6, 12)), *(n * _DAY for n in (1, 2, 7, 30, 365)))
_MOST_PERIODS = 24
# A post further than this from every article is left out, so that one cannot flatten the rest.
_AFTERLIFE = 30 * _DAY
# With fewer dates than this that name only a day, those are left out and the rest keep their hours.
_SHARE_OF_DAYS = 0.25


class Timeline(msgspec.Struct, array_like=True):
    """Articles by the Unix time of their quarter of an hour, or of their day if that is all."""

    by_quarter: dict[int, int] = {}
    by_day: dict[int, int] = {}

    def add(self, article: Article) -> None:
        if slot := _slot(article):
            start, is_day = slot
            counts = self.by_day if is_day else self.by_quarter
            counts[start] = counts.get(start, 0) + 1

    def periods(self, posts: Sequence[Post]) -> list[Period]:
        slots = [(slot, post) for post in posts if (slot := _slot(post))]
        if starts := [*self.by_quarter, *self.by_day]:
            near = range(min(starts) - _AFTERLIFE, max(starts) + _AFTERLIFE)
            slots = [(slot, post) for slot, post in slots if slot[0] in near]
        days, exact = sum(self.by_day.values()), sum(self.by_quarter.values())
        by_days = days > _SHARE_OF_DAYS * (days + exact) or (
            sum(is_day for (_, is_day), _ in slots) > _SHARE_OF_DAYS * len(slots)
        )
        articles = Counter(self.by_quarter) + Counter(self.by_day if by_days else {})
        dated = [(start, post) for (start, is_day), post in slots if by_days or not is_day]
        return _periods(articles, dated, finest=_DAY if by_days else _QUARTER)


def _periods(
    articles: Counter[int], posts: Sequence[tuple[int, Post]], finest: int
) -> list[Period]:
    starts = [*articles, *(start for start, _ in posts)]
    if not starts:
        return []
    first, last = min(starts), max(starts)
    fitting = (w for w in _WIDTHS if w >= finest and last // w - first // w < _MOST_PERIODS)
    width = next(fitting, _WIDTHS[-1])
    articles_in: Counter[int] = Counter()
    posts_in: defaultdict[int, list[Post]] = defaultdict(list)
    for start, count in articles.items():
        articles_in[start // width] += count
    for start, post in posts:
        posts_in[start // width].append(post)
    return [
        Period(
            datetime.fromtimestamp(n * width, UTC),
            datetime.fromtimestamp((n + 1) * width, UTC),
            articles_in[n],
            len(posts_in[n]),
            reaction(posts_in[n]),
        )
        for n in range(first // width, last // width + 1)[-_MOST_PERIODS:]
    ]


def _slot(item: Item) -> tuple[int, bool] | None:
    """Where the item's quarter or day starts, and whether it is a day. None if that is unknown."""
    precision = item.published.precision if item.published else None
    # When an undated item was collected says roughly when it appeared; when it was imported, not.
    if precision in ("month", "year") or (precision is None and item.imported):
        return None
    return int(item.time.timestamp()) // _QUARTER * _QUARTER, precision == "day"
