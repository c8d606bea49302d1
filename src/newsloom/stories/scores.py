"""How well found stories agree with true ones."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import comb


@dataclass(frozen=True, slots=True)
class Agreement:
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


@dataclass(frozen=True, slots=True)
class Scores:
    """`pairwise` counts pairs of articles, as the paper does; `bcubed` averages over articles."""

    articles: int
    true_stories: int
    found_stories: int
    pairwise: Agreement
    bcubed: Agreement


def score_stories(
    true: Sequence[Hashable], found: Sequence[Hashable], within: Sequence[Hashable] | None = None
) -> Scores:
    """Articles that differ in `within`, such as their day, count neither for nor against."""
    blocks = within or [None] * len(true)
    true_sizes = Counter(zip(blocks, true, strict=True))
    found_sizes = Counter(zip(blocks, found, strict=True))
    shared = Counter(zip(blocks, true, found, strict=True))
    right = _pairs(shared.values())
    return Scores(
        articles=len(true),
        true_stories=len(set(true)),
        found_stories=len(set(found)),
        pairwise=Agreement(
            _ratio(right, _pairs(found_sizes.values())), _ratio(right, _pairs(true_sizes.values()))
        ),
        bcubed=Agreement(
            _ratio(sum(n * n / found_sizes[b, f] for (b, _, f), n in shared.items()), len(true)),
            _ratio(sum(n * n / true_sizes[b, t] for (b, t, _), n in shared.items()), len(true)),
        ),
    )


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _ratio(part: float, whole: float) -> float:
    """With nothing to get right, nothing is wrong."""
    return part / whole if whole else 1.0
