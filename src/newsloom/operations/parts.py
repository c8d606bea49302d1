"""The names by which a worker is told what to do."""

from typing import Literal, TypeAlias, get_args

Part: TypeAlias = Literal[
    "sketch", "phrases", "sentiment", "stories", "collect", "appraisal", "alerts", "upkeep"
]
EVERY_PART: frozenset[Part] = frozenset(get_args(Part))
# Any number of workers can do these at once. Each of the others is a duty, with one holder.
STATELESS_PARTS: frozenset[Part] = frozenset({"sketch", "phrases", "sentiment"})
