"""Examples as tensors. A batch holds sentences of one length, so training needs no padding."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from newsloom.text.tagger import decoding
from newsloom.text.tagger.features import word_features
from training.tagger.examples import Chunk, Example

_BATCH_TOKENS = 1_024
_NO_TYPE = np.zeros(len(decoding.ENTITY_TYPES))
_POS_INDEX = {tag: index for index, tag in enumerate(decoding.POS_TAGS)}


class Batch(NamedTuple):
    """Each tensor's first axes are sentence and token."""

    features: Tensor
    pos: Tensor
    boundaries: Tensor
    types: Tensor
    weights: Tensor


def make_batches(examples: Iterable[Example], lexicon: NDArray[np.uint64]) -> list[Batch]:
    by_length = defaultdict(list)
    for example in examples:
        by_length[sum(len(chunk.words) for chunk in example)].append(example)
    batches = []
    for length, group in by_length.items():
        chunks = [chunk for example in group for chunk in example]
        sizes = [len(chunk.words) for chunk in chunks]
        types = np.float32([_NO_TYPE if c.types is None else c.types for c in chunks])
        columns = (
            word_features([word for chunk in chunks for word in chunk.words], lexicon),
            np.array([_POS_INDEX[tag] for chunk in chunks for tag in chunk.pos]),
            np.array([boundary for chunk in chunks for boundary in _boundaries(chunk)]),
            types.repeat(sizes, axis=0),
            np.float32([chunk.weight for chunk in chunks]).repeat(sizes),
        )
        count = -(-len(group) * length // _BATCH_TOKENS)
        parts = (torch.from_numpy(c).unflatten(0, (-1, length)).chunk(count) for c in columns)
        batches += map(Batch, *parts)
    return batches


def _boundaries(chunk: Chunk) -> list[int]:
    if chunk.types is None:
        return [decoding.OUTSIDE]
    if len(chunk.words) == 1:
        return [decoding.SINGLE]
    return [decoding.FIRST, *[decoding.INSIDE] * (len(chunk.words) - 2), decoding.LAST]
