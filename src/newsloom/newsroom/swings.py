"""A change in the reaction to a story that chance does not explain."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from newsloom.records import Period, Polarity, Reaction

_SMALLEST_SIDE = 20
_CAMPS: tuple[Polarity, ...] = ("negative", "positive")


@dataclass(frozen=True, slots=True)
class Swing:
    """The percentage of one camp before and from `since`, each with its sample."""

    camp: Polarity
    since: datetime
    before: int
    after: int
    sample_before: int
    sample_after: int

    @property
    def points(self) -> int:
        return abs(self.after - self.before)

    @property
    def is_souring(self) -> bool:
        return (self.after > self.before) == (self.camp == "negative")

    def __str__(self) -> str:
        return (
            f"{self.camp.capitalize()} reaction went from {self.before}% of {self.sample_before:,}"
            f" to {self.after}% of {self.sample_after:,}"
        )


def latest_swing(timeline: Sequence[Period]) -> Swing | None:
    """The latest quarter of the voices against the rest.

    Only this one cut is tried: the best of many would find swings in noise.
    """
    wanted = max(_SMALLEST_SIDE, sum(period.reaction.sample for period in timeline) / 4)
    sample = 0
    for cut in reversed(range(1, len(timeline))):
        sample += timeline[cut].reaction.sample
        if sample >= wanted:
            return swing_between(_sum(timeline[:cut]), _sum(timeline[cut:]), timeline[cut].start)
    return None


def swing_between(before: Reaction, after: Reaction, since: datetime) -> Swing | None:
    """That of the camp which moved most, among those whose two 95% intervals lie apart."""
    if min(before.sample, after.sample) < _SMALLEST_SIDE:
        return None
    old, new = before.percentages or {}, after.percentages or {}
    old_range, new_range = before.intervals or {}, after.intervals or {}
    swings = (
        Swing(camp, since, old[camp], new[camp], before.sample, after.sample)
        for camp in _CAMPS
        if old_range[camp][1] < new_range[camp][0] or new_range[camp][1] < old_range[camp][0]
    )
    return max(swings, key=lambda swing: swing.points, default=None)


def _sum(periods: Sequence[Period]) -> Reaction:
    return Reaction(
        positive=sum(period.reaction.positive for period in periods),
        neutral=sum(period.reaction.neutral for period in periods),
        negative=sum(period.reaction.negative for period in periods),
    )
