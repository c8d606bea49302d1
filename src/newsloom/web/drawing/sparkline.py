"""A story's life in a thumbnail: articles as bars, before a silhouette of posts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from newsloom.records import Period

# A story of one article must not look like a wall of news.
_FEWEST_SLOTS = 12
_LOWEST_PEAK = 4


@dataclass(frozen=True, slots=True)
class Sparkline:
    """Two SVG paths, each to its own scale, in a box `width` wide and `HEIGHT` high."""

    HEIGHT: ClassVar[int] = 100

    width: int
    articles: str
    posts: str


def sparkline(periods: Sequence[Period]) -> Sparkline:
    return Sparkline(
        width=10 * max(len(periods), _FEWEST_SLOTS),
        articles=_bars([period.articles for period in periods], inset=3),
        posts=_bars([period.posts for period in periods], inset=0),
    )


def _bars(counts: Sequence[int], inset: int) -> str:
    peak, base = max([*counts, _LOWEST_PEAK]), Sparkline.HEIGHT
    return "".join(
        f"M{10 * slot + inset} {base}v-{max(base * count // peak, 4)}h{10 - 2 * inset}V{base}z"
        for slot, count in enumerate(counts)
        if count
    )
