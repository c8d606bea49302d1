"""How well simulations went, for each family of desks."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from newsloom.stories import score_stories
from training.stories.desks import Desk
from training.stories.simulation import Outcome


def desk_f1(desk: Desk, stories: Sequence[str]) -> float:
    days = [row.item.time.date() for row in desk.articles] if desk.same_day_only else None
    return score_stories([row.story for row in desk.articles], stories, days).pairwise.f1


def pairwise_f1(outcomes: Sequence[tuple[Desk, Outcome]]) -> dict[str, float]:
    scores = defaultdict(list)
    for desk, outcome in outcomes:
        scores[desk.family].append(desk_f1(desk, outcome.stories))
    return {family: round(mean(each), 3) for family, each in scores.items()}


def link_rates(
    outcomes: Sequence[tuple[Desk, Outcome]], threshold: float
) -> dict[str, tuple[float, float]]:
    """The share of posts linked to their story, and the share of unrelated posts linked at all."""
    right, false = defaultdict(list), defaultdict(list)
    for desk, outcome in outcomes:
        covered = {row.story for row in desk.articles}
        for story, score, is_right in outcome.links:
            if story in covered:
                right[desk.family].append(is_right and score >= threshold)
            elif story is None:
                false[desk.family].append(score >= threshold)
    return {name: (round(mean(right[name]), 3), round(mean(false[name]), 3)) for name in right}
