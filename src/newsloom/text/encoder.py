"""The sentence encoder: texts in, unit vectors out."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from tokenizers import Truncation

from newsloom.text.model_files import graph_file, open_tokenizer, tokenizer_file
from newsloom.text.onnx import open_session, run_batches, run_transformer

Vectors: TypeAlias = NDArray[np.float32]

# A headline and its lead name the event; what follows costs more than it adds.
MOST_TOKENS = 80
_TOKENS_PER_BATCH = 512
# What the vectors of unrelated texts share is the encoder's bias. It is large in some families
# (any two texts are 0.7 alike in E5), so it is measured on these and taken out.
_UNRELATED = (
    "Council approves a new bridge",
    "Striker scores twice in the cup final",
    "Central bank holds interest rates",
    "Singer announces her autumn tour",
    "Storm closes schools along the coast",
    "Court hears the appeal of a convicted fraudster",
    "Astronomers find water on a distant moon",
    "Carmaker recalls vans over faulty brakes",
    "Nurses vote to strike next month",
    "Prime minister arrives for peace talks",
    "Wheat harvest is the smallest in a decade",
    "Hackers steal customer passwords",
    "Museum returns a stolen painting",
    "Airline adds flights to the islands",
    "Vaccine trial shows early promise",
    "Two hurt in a warehouse fire",
)


class Encoder:
    """A mean-pooled ONNX transformer, by its Hugging Face name or from a folder."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.graph = graph_file(name)
        self.tokenizer = open_tokenizer(tokenizer_file(name))
        self._session = open_session(self.graph)
        self._bias = self._pool(_UNRELATED).mean(axis=0)

    def encode(self, texts: Sequence[str]) -> Vectors:
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        if not distinct:
            return np.empty((0, len(self._bias)), np.float32)
        return unit_rows(self._pool(list(distinct)) - self._bias)[[distinct[t] for t in texts]]

    def _pool(self, texts: Sequence[str]) -> Vectors:
        encodings = self.tokenizer.encode_batch(
            texts, truncation=Truncation(MOST_TOKENS), padding=None
        )
        tokens = [encoding.ids for encoding in encodings]
        # Texts of like length go together, longest first, so that little work is spent on padding.
        order = sorted(range(len(tokens)), key=lambda row: -len(tokens[row]))
        batches, start = [], 0
        while start < len(order):
            size = _TOKENS_PER_BATCH // len(tokens[order[start]])
            batches.append([tokens[row] for row in order[start : start + size]])
            start += size
        return unit_rows(np.concatenate(run_batches(self._run, batches))[np.argsort(order)])

    def _run(self, batch: list[list[int]]) -> Vectors:
        ids = np.zeros((len(batch), len(batch[0])), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        states = run_transformer(self._session, ids, mask)
        summed: Vectors = np.einsum("bth,bt->bh", states, mask.astype(np.float32))
        return summed


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)
