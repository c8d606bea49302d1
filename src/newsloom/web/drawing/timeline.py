"""Coverage and reaction over time, as rows of bars on one axis. Lengths are percentages."""

from collections.abc import Sequence
from dataclasses import dataclass

from newsloom.records import Period
from newsloom.web.clock import When

_FEWEST_SLOTS = 8
_MOST_TICKS = 4
_BAR_SHARE = 0.72
# A label that began further right would run off a phone.
_LAST_TICK = 76


@dataclass(frozen=True, slots=True)
class Bar:
    x: float
    height: float
    count: int


@dataclass(frozen=True, slots=True)
class Chart:
    """Positive and negative authors share a scale; articles and posts each have their own."""

    bar_width: float
    articles: Sequence[Bar]
    posts: Sequence[Bar]
    positive: Sequence[Bar]
    negative: Sequence[Bar]
    ticks: Sequence[tuple[float, When]]


def chart(periods: Sequence[Period]) -> Chart:
    slots = max(len(periods), _FEWEST_SLOTS)
    slot = 100 / slots

    def bars(counts: Sequence[int], beside: Sequence[int] = ()) -> list[Bar]:
        peak = max([*counts, *beside])
        return [
            Bar(
                round((n + (1 - _BAR_SHARE) / 2) * slot, 2),
                round(max(100 * count / peak, 3), 1),
                count,
            )
            for n, count in enumerate(counts)
            if count
        ]

    positive = [period.reaction.positive for period in periods]
    negative = [period.reaction.negative for period in periods]
    ticked = range(0, len(periods), -(-slots // _MOST_TICKS))
    ticks = [(round(n * slot, 2), When.starting(periods[n])) for n in ticked]
    return Chart(
        bar_width=round(slot * _BAR_SHARE, 2),
        articles=bars([period.articles for period in periods]),
        posts=bars([period.posts for period in periods]),
        positive=bars(positive, beside=negative),
        negative=bars(negative, beside=positive),
        ticks=[(x, when) for x, when in ticks if x <= _LAST_TICK],
    )
