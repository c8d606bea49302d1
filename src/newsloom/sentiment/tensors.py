"""The named arrays in which a classifier is saved."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Tensors: TypeAlias = Mapping[str, NDArray[Any]]
# A row for each text and a column for each label. Their softmax gives the probabilities.
Logits: TypeAlias = NDArray[np.floating[Any]]


def shaped(tensors: Tensors, name: str, *shape: int | None) -> NDArray[Any]:
    """Raises ValueError unless the tensor has that shape, in which None is any size but 0."""
    found = np.shape(tensors.get(name, 0))
    fits = len(found) == len(shape) and all(
        size and wanted in (size, None) for size, wanted in zip(found, shape, strict=True)
    )
    if not fits:
        raise ValueError(f"it has no tensor {name!r} of the right shape")
    return tensors[name]
