"""Prediction by a transformer in ONNX: one of Newsloom's encoders, or a third party's model."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from onnxruntime import InferenceSession

from newsloom.sentiment.passages import Passage
from newsloom.sentiment.tensors import Logits
from newsloom.sentiment.windows import Window, Windows
from newsloom.text.onnx import run_batches, run_transformer


@dataclass(frozen=True, slots=True)
class Transformer:
    """`columns` has for each label the graph's outputs that mean it, such as 4 and 5 stars."""

    session: InferenceSession
    windows: Windows
    columns: Sequence[Sequence[int]]

    @classmethod
    def of_encoder(cls, session: InferenceSession, windows: Windows) -> Self:
        """A graph with one output for each label."""
        labels = session.get_outputs()[0].shape[-1]
        return cls(session, windows, [[column] for column in range(labels)])

    def logits(self, passages: Sequence[Passage]) -> Logits:
        """A long text gets the mean of its windows' logits."""
        by_passage = self.windows(passages)
        rows = iter(run_batches(self._run, [each for windows in by_passage for each in windows]))
        means = np.array([sum(islice(rows, len(each))) / len(each) for each in by_passage])
        return np.column_stack([np.logaddexp.reduce(means[:, each], 1) for each in self.columns])

    def _run(self, window: Window) -> Logits:
        # An int8 graph rounds to the range of all that it is given, so in a batch one text would
        # move another's answer. Alone, each also needs no padding, and is as fast.
        ids = np.array([window], np.int64)
        logits: Logits = run_transformer(self.session, ids, np.ones_like(ids))[0]
        return logits
