"""Fitting a network to the examples of several families of desks."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch

from newsloom.stories.learned.evidence import FEATURES
from newsloom.stories.learned.scorer import Network

_ROWS_PER_FAMILY = 40_000
_MEMBERS = 6
_HIDDEN = 32
_BATCH = 1024


@dataclass(frozen=True)
class Plan:
    """A family that `family_weights` does not name weighs 1."""

    family_weights: Mapping[str, int]
    length_direction: int
    weight_decay: float
    steps: int

    def direction(self, feature: str) -> int:
        """The way that a feature may push the answer, or 0 for either way.

        Left free, the network learns the habits of each data set, such as that teasers never
        belong together. More likeness must never count against, and a rival or conflict never for.
        """
        if feature.endswith("_length"):
            return self.length_direction
        if feature.endswith(("_size", "_focus", "encoded")):
            return 0
        return -1 if feature.endswith(("_rival", "_crowd", "_conflict")) else 1


# The headlines have most of the large stories, and the claims most of the hard negatives. Longer
# articles are alike by chance more often, but a longer post has more to show.
ARTICLES = Plan(
    {
        "headlines": 10,
        "claims": 7,
        "look-alikes": 5,
        "large": 4,
        "articles": 3,
        "briefs": 2,
        "mixed": 2,
        "undated": 2,
    },
    length_direction=-1,
    weight_decay=0.05,
    steps=8000,
)
POSTS = Plan({"claims": 8}, length_direction=0, weight_decay=0.1, steps=3000)


def first_guess() -> Network:
    """A threshold on words and meaning, to make the first mistakes with."""
    hidden = np.zeros((len(FEATURES), 1), np.float32)
    for name, weight in {"words": 0.6, "meaning": 0.4, "encoded": -0.1}.items():
        hidden[FEATURES.index(name)] = weight
    return Network(hidden, np.zeros(1, np.float32), np.full(1, 20, np.float32), -5.0, 0.5)


def fit(examples: Mapping[str, list[np.ndarray]], plan: Plan, seed: int) -> Network:
    """Several small networks, each fitted alone, whose mean is one wider network."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    drawn = [_draw(blocks, plan.family_weights.get(f, 1), random) for f, blocks in examples.items()]
    rows = torch.from_numpy(np.concatenate(drawn))
    evidence, (days_apart, answers) = rows[:, :-2], rows[:, -2:].T
    mean, spread = evidence.mean(0), evidence.std(0).clamp(min=0.05)
    standard = (evidence - mean) / spread

    hidden = torch.nn.Linear(len(FEATURES), _MEMBERS * _HIDDEN)
    # Half of the units add and half subtract, so the sum can bend both ways and stay monotone.
    unit_signs = torch.tensor([1.0, -1.0]).repeat(_MEMBERS, _HIDDEN // 2)
    directions = torch.tensor([plan.direction(name) for name in FEATURES])
    weight_signs = unit_signs.view(-1, 1) * directions
    output = torch.nn.Parameter(unit_signs * torch.rand(_MEMBERS, _HIDDEN) / 4)
    output_bias = torch.nn.Parameter(torch.full((_MEMBERS,), -2.0))
    log_cost = torch.nn.Parameter(torch.zeros(()))
    optimiser = torch.optim.AdamW(
        [
            {"params": [hidden.weight, output], "weight_decay": plan.weight_decay},
            {"params": [hidden.bias, output_bias, log_cost], "weight_decay": 0.0},
        ]
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=plan.steps)
    for _ in range(plan.steps):
        batch = torch.randint(len(rows), (_BATCH,))
        units = hidden(standard[batch]).relu().view(_BATCH, _MEMBERS, _HIDDEN)
        logits = (units * output).sum(-1) + output_bias - log_cost.exp() * days_apart[batch, None]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            logits, answers[batch, None].expand_as(logits)
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        with torch.no_grad():
            hidden.weight.masked_fill_(hidden.weight * weight_signs < 0, 0)
            output.masked_fill_(output * unit_signs < 0, 0)

    with torch.no_grad():
        unscaled = hidden.weight / spread
        return Network(
            hidden=unscaled.T.contiguous().numpy(),
            hidden_bias=(hidden.bias - unscaled @ mean).numpy(),
            output=(output.flatten() / _MEMBERS).numpy(),
            output_bias=round(float(output_bias.mean()), 5),
            cost_per_day=round(float(log_cost.exp()), 5),
        )


def _draw(blocks: list[np.ndarray], weight: int, random: np.random.Generator) -> np.ndarray:
    """Rows in proportion to their stakes, which they then no longer need."""
    rows = np.concatenate(blocks)
    stakes = rows[:, -1].astype(float)
    size = _ROWS_PER_FAMILY * weight
    return rows[random.choice(len(rows), size, p=stakes / stakes.sum()), :-1]
