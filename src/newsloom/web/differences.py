"""Differences in tone between groups that chance does not explain."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from math import sqrt
from statistics import NormalDist

from newsloom.records import Polarity, Reaction

_TONES: tuple[Polarity, ...] = ("negative", "positive")
_FALSE_ALARMS = 0.05


@dataclass(frozen=True, slots=True)
class Difference:
    """The group `more` has a larger share of the tone than the group `less`."""

    tone: Polarity
    more: str
    less: str


def differences(groups: Sequence[tuple[str, Reaction]]) -> list[Difference]:
    """For each tone, the clearest pair of groups, if it passes a test corrected for all pairs."""
    pairs = list(permutations([group for group in groups if group[1].percentages], 2))
    if not pairs:
        return []
    least = NormalDist().inv_cdf(1 - _FALSE_ALARMS / (len(pairs) * len(_TONES)))
    found = []
    for tone in _TONES:
        z, more, less = max((_z(a, b, tone), more, less) for (more, a), (less, b) in pairs)
        if z > least:
            found.append(Difference(tone, more, less))
    return found


def _z(a: Reaction, b: Reaction, tone: Polarity) -> float:
    """The test of two proportions, with Yates's correction for small samples."""
    in_a: int = getattr(a, tone)
    in_b: int = getattr(b, tone)
    pooled, scale = (in_a + in_b) / (a.sample + b.sample), 1 / a.sample + 1 / b.sample
    excess = in_a / a.sample - in_b / b.sample - scale / 2
    return excess / sqrt(pooled * (1 - pooled) * scale) if excess > 0 else 0.0
