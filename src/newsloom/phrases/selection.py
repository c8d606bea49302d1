"""Choosing the best phrases that do not repeat each other."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush

from newsloom.phrases.aliases import are_one_name

# A phrase gives its place to a longer one that holds it and has this share of its score.
_WORD_YIELDS, _PHRASE_YIELDS = 0.25, 0.7
# What a phrase would lose if all its words were already on show.
_OVERLAP_COST = 0.4
# Two phrases are the ends of a longer one if that has this share of the weaker one's score.
_ONE_PHRASE = 0.5


def select_phrases(
    scores: Mapping[str, float], count: int, is_welcome: Callable[[str], bool]
) -> list[str]:
    """The keys of up to `count` phrases, best first."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    queue = [(-scores[key], rank) for rank, key in enumerate(ranked)]
    chosen: dict[str, set[str]] = {}
    shown: set[str] = set()

    def is_new(key: str) -> bool:
        words = set(key.split())
        return is_welcome(key) and not any(
            _repeats(words, others) or are_one_name(key, other) or _interlock(key, other, scores)
            for other, others in chosen.items()
        )

    while queue and len(chosen) < count:
        _, rank = heappop(queue)
        key = ranked[rank]
        words = set(key.split())
        # Scores only fall as phrases are chosen, so one is brought up to date when its turn comes.
        score = scores[key] * (1 - _OVERLAP_COST * len(words & shown) / len(words))
        if queue and (-score, rank) > queue[0]:
            heappush(queue, (-score, rank))
        elif is_new(key):
            key = _completed(key, ranked, scores, is_new)
            chosen[key] = set(key.split())
            shown |= chosen[key]
    return list(chosen)


def _repeats(words: set[str], others: set[str]) -> bool:
    shared = len(words & others)
    return shared == min(len(words), len(others)) or 2 * shared >= len(words | others)


def _interlock(key: str, other: str, scores: Mapping[str, float]) -> bool:
    """As "net neutrality" and "neutrality rules" do, given "net neutrality rules"."""
    for left, right in ((key, other), (other, key)):
        first, _, rest = right.partition(" ")
        if left.endswith(f" {first}") and f"{left} {rest}" in scores:
            return scores[f"{left} {rest}"] >= _ONE_PHRASE * min(scores[key], scores[other])
    return False


def _completed(
    key: str, ranked: list[str], scores: Mapping[str, float], is_new: Callable[[str], bool]
) -> str:
    """The phrase that this one is mostly a part of, if any: "spill" may be "oil spill"."""
    least = scores[key] * (_PHRASE_YIELDS if " " in key else _WORD_YIELDS)
    for longer in ranked:
        if scores[longer] < least:
            break
        if key in longer and key != longer and f" {key} " in f" {longer} " and is_new(longer):
            return _completed(longer, ranked, scores, is_new)
    return key
