"""The small networks that turn evidence into the probability of one event."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from newsloom.errors import ModelError
from newsloom.stories.learned.evidence import FEATURES
from newsloom.stories.learned.profile import Floats

Decision: TypeAlias = Literal["join", "merge", "link"]


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer over the evidence. Time only ever counts against, so much for each day."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: float
    cost_per_day: float

    def probabilities(self, evidence: Floats, days_apart: Floats) -> Floats:
        hidden = np.maximum(evidence @ self.hidden + self.hidden_bias, 0)
        logits = hidden @ self.output + self.output_bias - self.cost_per_day * days_apart
        return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


@dataclass(frozen=True, slots=True)
class Scorer:
    """`articles` decides joins and merges, `posts` decides links."""

    articles: Network
    posts: Network
    thresholds: Mapping[Decision, float]
    features: tuple[str, ...] = FEATURES
    format: Literal[1] = 1

    def to_json(self) -> bytes:
        return msgspec.json.encode(
            self, enc_hook=lambda array: array.astype(float).round(5).tolist()
        )


def scorer_from_json(content: bytes) -> Scorer:
    def as_array(_: type, value: ArrayLike) -> Floats:
        return np.array(value, np.float32)

    scorer = msgspec.json.decode(content, type=Scorer, dec_hook=as_array)
    if scorer.features != FEATURES:
        raise ModelError("The story scorer was trained on other evidence. Run training/stories.")
    return scorer


@cache
def shipped_scorer() -> Scorer:
    return scorer_from_json((files("newsloom") / "models/stories/scorer.json").read_bytes())
