"""Rounding a network's weights to 8 bits, so that its answers change as little as they can."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from newsloom.sentiment.training.bert import Classifier
from newsloom.sentiment.training.fine_tuning import padded

# Whole numbers, and the scale of each row of them.
Rounded: TypeAlias = tuple[NDArray[np.int8], NDArray[np.float32]]

# AVX2 without VNNI adds two products of a byte and a weight in 16 bits, which full bytes overflow.
_GREATEST_WEIGHT = 64
_GREATEST_ENTRY = 127
_DAMPING = 0.02


@dataclass(slots=True)
class InputStatistics:
    """What a linear map was given: each input's greatest size, and the sums of their products."""

    peaks: Tensor
    products: Tensor


@torch.no_grad()
def measure_inputs(
    network: Classifier, texts: Iterable[Sequence[int]]
) -> dict[nn.Module, InputStatistics]:
    statistics: dict[nn.Module, InputStatistics] = {
        part: InputStatistics(
            torch.zeros(part.in_features), torch.zeros(part.in_features, part.in_features)
        )
        for part in network.bert.modules()
        if isinstance(part, nn.Linear)
    }

    def record(linear: nn.Module, given: tuple[Tensor]) -> None:
        states, inputs = given[0][0], statistics[linear]
        inputs.peaks = inputs.peaks.maximum(states.abs().amax(dim=0))
        inputs.products.addmm_(states.T, states)

    hooks = [linear.register_forward_pre_hook(record) for linear in statistics]
    for tokens in texts:
        network(*padded([tokens]))
    for hook in hooks:
        hook.remove()
    return statistics


def smoothing_divisors(inputs: InputStatistics) -> Tensor:
    """What to divide each input by, as in SmoothQuant (Xiao et al.).

    They are rounded on one scale, which a few huge ones would otherwise set.
    """
    return inputs.peaks.clamp(min=1e-2).sqrt()


def round_weights(weights: Tensor, inputs: InputStatistics) -> Rounded:
    """For smoothed inputs. Later columns make up for each one's error: GPTQ (Frantar et al.)."""
    divisors = smoothing_divisors(inputs)
    weights, products = weights * divisors, inputs.products / divisors.outer(divisors)
    products += _DAMPING * products.diag().mean().clamp(min=1e-6) * torch.eye(len(products))
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(products))
    passed_on = torch.linalg.cholesky(inverse, upper=True)
    scales = _scales(weights, _GREATEST_WEIGHT)
    columns = (weights / scales[:, None]).T.contiguous()
    for at, column in enumerate(columns):
        whole = column.round().clamp(-_GREATEST_WEIGHT, _GREATEST_WEIGHT)
        columns[at + 1 :].addr_(passed_on[at, at + 1 :], (whole - column) / passed_on[at, at])
        column.copy_(whole)
    return columns.T.to(torch.int8).numpy(), scales.numpy()


def round_table(rows: Tensor) -> Rounded:
    scales = _scales(rows, _GREATEST_ENTRY)
    return (rows / scales[:, None]).round().to(torch.int8).numpy(), scales.numpy()


def _scales(rows: Tensor, greatest: int) -> Tensor:
    return rows.abs().amax(dim=1).clamp(min=1e-12) / greatest
