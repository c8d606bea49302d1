"""Writes the trained student in the form that Newsloom loads."""

import copy
import io
from pathlib import Path

import torch
from torch import Tensor, nn

from newsloom.text.tagger.model_files import write_model
from training.tagger.lexicon import Lexicon
from training.tagger.network import Student


class _ByteTable(nn.Module):
    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.scale = float(table.abs().max()) / 127
        self.register_buffer("table", (table / self.scale).round().to(torch.int8))

    def forward(self, rows: Tensor) -> Tensor:
        return nn.functional.embedding(rows, self.table).float() * self.scale


class _Shipped(nn.Module):
    """The tables take 8 bits. The layers stay in floats: quantised while running, they would
    make a sentence's tags depend on the rest of its batch."""

    def __init__(self, student: Student, lexicon: Lexicon) -> None:
        super().__init__()
        self.student = copy.deepcopy(student).eval()
        self.student.words = _ByteTable(self.student.words(torch.arange(len(lexicon.facts))))
        self.student.affixes = _ByteTable(self.student.affixes.weight)

    def forward(self, features: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pos, boundaries, types = self.student(features, lengths)
        return pos.argmax(dim=2), boundaries, types.softmax(dim=2)


@torch.no_grad()
def export(student: Student, lexicon: Lexicon, folder: Path) -> None:
    network = io.BytesIO()
    outputs = ["pos", "boundaries", "types"]
    torch.onnx.export(
        _Shipped(student, lexicon).eval(),
        (torch.zeros(2, 3, 5, dtype=torch.int64), torch.tensor([3, 2], dtype=torch.int32)),
        network,
        input_names=["features", "lengths"],
        output_names=outputs,
        dynamic_axes={name: {0: "sentences", 1: "tokens"} for name in ["features", *outputs]}
        | {"lengths": {0: "sentences"}},
        # The newer exporter cannot turn packed sequences into ONNX's `sequence_lens`.
        dynamo=False,
    )
    write_model(folder, network.getvalue(), lexicon.keys)
