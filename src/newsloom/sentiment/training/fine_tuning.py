"""Fine-tuning a BERT classifier, frugally enough for a processor."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from newsloom.records import Polarity
from newsloom.sentiment.passages import Example
from newsloom.sentiment.training.bert import Classifier
from newsloom.sentiment.windows import Windows

_BATCH = 32
# A batch is drawn from this many examples sorted by length, which leaves little padding.
_POOL = 64 * _BATCH
_TOP_RATE, _HEAD_RATE = 1e-4, 1e-3
_RATE_KEPT_PER_LAYER = 0.9
_WARM_UP = 0.05
_FROZEN_SHARE_OF_LAYERS = 1 / 6
_STEPS_PER_CHECKPOINT = 200


@dataclass(frozen=True, slots=True)
class EncodedExample:
    tokens: Sequence[int]
    label: int
    weight: float


def encode(
    examples: Sequence[Example], windows: Windows, labels: Sequence[Polarity]
) -> list[EncodedExample]:
    """Each example's first window. Within tone and within stance, all classes weigh the same."""
    tokens = [first for first, *_ in windows([example.passage for example in examples])]
    groups = [(example.passage.target is None, example.label) for example in examples]
    by_class: dict[tuple[bool, Polarity], float] = defaultdict(float)
    by_task: dict[bool, float] = defaultdict(float)
    for group, example in zip(groups, examples, strict=True):
        by_class[group] += example.weight
        by_task[group[0]] += example.weight
    return [
        EncodedExample(
            ids,
            labels.index(example.label),
            example.weight * by_task[group[0]] / len(labels) / by_class[group],
        )
        for example, ids, group in zip(examples, tokens, groups, strict=True)
    ]


def fine_tune(
    network: Classifier,
    epochs: Sequence[Sequence[EncodedExample]],
    on_step: Callable[[int, int], None],
    checkpoint: Path | None = None,
) -> None:
    """Learn each epoch's examples in turn. A run that finds its `checkpoint` goes on from there."""
    shuffler = random.Random(0)
    batches = [batch for examples in epochs for batch in _batches(examples, shuffler)]
    optimiser = torch.optim.AdamW(_parameter_groups(network), weight_decay=0.01, fused=True)
    full_rates = [group["lr"] for group in optimiser.param_groups]
    first = _resume(network, checkpoint) if checkpoint and checkpoint.exists() else 0
    for step in range(first, len(batches)):
        # A resumed run warms up too, since its optimiser starts afresh.
        rising = (step - first + 1) / (_WARM_UP * len(batches))
        for group, rate in zip(optimiser.param_groups, full_rates, strict=True):
            group["lr"] = rate * min(rising, 1 - step / len(batches))
        network.train()
        _loss(network, batches[step]).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        done = step + 1
        if checkpoint and (done % _STEPS_PER_CHECKPOINT == 0 or done == len(batches)):
            partial = checkpoint.with_suffix(".partial")
            save_file({**network.state_dict(), "steps": torch.tensor(done)}, partial)
            partial.replace(checkpoint)
        on_step(done, len(batches))
    network.eval()


def padded(tokens: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    """The ids and the attention mask of a batch."""
    ids = pad_sequence([torch.tensor(row) for row in tokens], batch_first=True)
    lengths = torch.tensor([len(row) for row in tokens])
    return ids, (torch.arange(ids.shape[1]) < lengths[:, None]).long()


def _loss(network: Classifier, batch: Sequence[EncodedExample]) -> Tensor:
    logits = network(*padded([example.tokens for example in batch]))
    answers = torch.tensor([example.label for example in batch])
    losses = functional.cross_entropy(logits, answers, reduction="none")
    return losses @ torch.tensor([example.weight for example in batch]) / _BATCH


def _batches(
    examples: Sequence[EncodedExample], shuffler: random.Random
) -> list[list[EncodedExample]]:
    shuffled = shuffler.sample(examples, len(examples))
    batches = []
    for start in range(0, len(shuffled), _POOL):
        pool = sorted(shuffled[start : start + _POOL], key=lambda example: len(example.tokens))
        batches += [pool[first : first + _BATCH] for first in range(0, len(pool), _BATCH)]
    return shuffler.sample(batches, len(batches))


def _parameter_groups(network: Classifier) -> list[dict[str, object]]:
    """Lower layers learn more slowly, and the lowest and the word vectors not at all.

    Words that the examples lack then keep their place beside those that they have.
    """
    layers = list(network.bert.layers)
    learning = layers[int(_FROZEN_SHARE_OF_LAYERS * len(layers)) :]
    rates = {network.tone: _HEAD_RATE, network.stance: _HEAD_RATE} | {
        layer: _TOP_RATE * _RATE_KEPT_PER_LAYER**depth
        for depth, layer in enumerate(reversed(learning))
    }
    network.requires_grad_(False)
    return [
        {"params": part.requires_grad_().parameters(), "lr": rate} for part, rate in rates.items()
    ]


def _resume(network: Classifier, checkpoint: Path) -> int:
    saved = load_file(checkpoint)
    steps = int(saved.pop("steps"))
    network.load_state_dict(saved)
    return steps
