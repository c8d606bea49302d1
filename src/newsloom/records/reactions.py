"""How the public and the press take a story."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from newsloom.records.items import Polarity


@dataclass(frozen=True, slots=True)
class Reaction:
    """The tone of people's own words about a story, counting each author once.

    `shares` and `unscored` count posts: those with no words of their author's own, and those in a
    language that no model was trained for.
    """

    SMALLEST_SAMPLE: ClassVar[int] = 10

    positive: int = 0
    neutral: int = 0
    negative: int = 0
    shares: int = 0
    unscored: int = 0

    @property
    def sample(self) -> int:
        return self.positive + self.neutral + self.negative

    @property
    def percentages(self) -> dict[Polarity, int] | None:
        """Whole percentages that add up to 100, or None where the sample is too small for any."""
        if self.sample < self.SMALLEST_SAMPLE:
            return None
        exact: dict[Polarity, float] = {
            "positive": 100 * self.positive / self.sample,
            "neutral": 100 * self.neutral / self.sample,
            "negative": 100 * self.negative / self.sample,
        }
        whole = {polarity: int(share) for polarity, share in exact.items()}
        by_remainder = sorted(exact, key=lambda polarity: whole[polarity] - exact[polarity])
        for polarity in by_remainder[: 100 - sum(whole.values())]:
            whole[polarity] += 1
        return whole

    @property
    def intervals(self) -> dict[Polarity, tuple[int, int]] | None:
        """Wilson's 95% interval around each percentage, rounded outwards."""
        if self.sample < self.SMALLEST_SAMPLE:
            return None
        return {
            "positive": _wilson(self.positive, self.sample),
            "neutral": _wilson(self.neutral, self.sample),
            "negative": _wilson(self.negative, self.sample),
        }

    @property
    def division(self) -> float:
        """Twice the share that the smaller camp surely has: 1 is two equal camps and no other."""
        if self.sample < self.SMALLEST_SAMPLE:
            return 0.0
        return _wilson(min(self.positive, self.negative), self.sample)[0] / 50


@dataclass(frozen=True, slots=True)
class Stance:
    """The tone towards an entity. In the press a voice is a publisher, and in posts an author."""

    entity: str
    press: Reaction
    posts: Reaction


@dataclass(frozen=True, slots=True, kw_only=True)
class Appraisal:
    """What models make of a bounded sample of a story.

    `moods` counts authors, commonest mood first; it is empty while the desk has no mood model.
    """

    stances: tuple[Stance, ...] = ()
    moods: Mapping[str, int] = field(default_factory=dict)


def _wilson(hits: int, sample: int) -> tuple[int, int]:
    z = 1.96
    centre = (hits + z**2 / 2) / (sample + z**2)
    reach = z * math.sqrt(hits * (sample - hits) / sample + z**2 / 4) / (sample + z**2)
    return max(0, math.floor(100 * (centre - reach))), min(100, math.ceil(100 * (centre + reach)))
