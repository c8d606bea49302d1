"""A BERT classifier in PyTorch that starts from a Hugging Face checkpoint.

The transformers package cannot be installed beside the tokenizers release that Newsloom uses.
"""

from typing import Literal, Self

import msgspec
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from newsloom.errors import ModelError
from newsloom.text.model_files import model_file

_DROPOUT = 0.1
_CHECKPOINT_NAMES = {
    "words": "embeddings.word_embeddings",
    "positions": "embeddings.position_embeddings",
    "segments": "embeddings.token_type_embeddings",
    "input_norm": "embeddings.LayerNorm",
    "layers": "encoder.layer",
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


class Shape(msgspec.Struct):
    """The part of a checkpoint's `config.json` that decides the network."""

    model_type: Literal["bert"]
    hidden_act: Literal["gelu"]
    vocab_size: int
    hidden_size: int
    intermediate_size: int
    num_hidden_layers: int
    num_attention_heads: int
    max_position_embeddings: int
    type_vocab_size: int
    layer_norm_eps: float = 1e-12


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width = shape.hidden_size
        self.heads = shape.num_attention_heads
        self.query, self.key, self.value, self.mix = (nn.Linear(width, width) for _ in range(4))
        self.attention_norm = nn.LayerNorm(width, shape.layer_norm_eps)
        self.widen = nn.Linear(width, shape.intermediate_size)
        self.narrow = nn.Linear(shape.intermediate_size, width)
        self.output_norm = nn.LayerNorm(width, shape.layer_norm_eps)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        query, key, value = (
            projection(states).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for projection in (self.query, self.key, self.value)
        )
        attended = functional.scaled_dot_product_attention(query, key, value, padding)
        mixed = self.mix(attended.transpose(1, 2).flatten(2))
        states = self.attention_norm(states + self.dropout(mixed))
        narrowed = self.narrow(functional.gelu(self.widen(states)))
        output: Tensor = self.output_norm(states + self.dropout(narrowed))
        return output


class Bert(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.width = shape.hidden_size
        self.words = nn.Embedding(shape.vocab_size, self.width)
        self.positions = nn.Embedding(shape.max_position_embeddings, self.width)
        self.segments = nn.Embedding(shape.type_vocab_size, self.width)
        self.input_norm = nn.LayerNorm(self.width, shape.layer_norm_eps)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.num_hidden_layers))

    @classmethod
    def pretrained(cls, name: str) -> Self:
        """From a Hugging Face name or a folder. Only safetensors are read, so no code is run."""
        config, weights = model_file(name, "config.json"), model_file(name, "model.safetensors")
        try:
            bert = cls(msgspec.json.decode(config.read_bytes(), type=Shape))
            saved = {_pytorch_name(key): tensor for key, tensor in load_file(weights).items()}
            bert.load_state_dict({key: saved[_saved_as(key)] for key in bert.state_dict()})
        except (msgspec.DecodeError, SafetensorError, KeyError, RuntimeError) as error:
            raise ModelError(
                f"{name} is not a model of the BERT family, such as MiniLM or E5 ({error})."
            ) from error
        return bert

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        places = self.positions(torch.arange(ids.shape[1]))
        states: Tensor = self.input_norm(self.words(ids) + places + self.segments.weight[0])
        padding = (mask[:, None, None, :].float() - 1) * 1e4
        for layer in self.layers:
            states = layer(states, padding)
        return states


class Classifier(nn.Module):
    """One head reads the mean of all tokens; the other that of the marked ones, if any are."""

    def __init__(self, bert: Bert, classes: int, marks: tuple[int, int]) -> None:
        super().__init__()
        self.bert, self.marks = bert, marks
        self.tone = nn.Linear(bert.width, classes)
        self.stance = nn.Linear(bert.width, classes)

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        opening, closing = ((input_ids == mark).float() for mark in self.marks)
        in_target = opening.cumsum(1) - closing.cumsum(1) + closing
        targeted = opening.sum(1, keepdim=True) > 0
        read = torch.where(targeted, in_target, 1.0) * attention_mask.float()
        states = self.bert(input_ids, attention_mask)
        pooled = (states * read[..., None]).sum(1) / read.sum(1, keepdim=True)
        return torch.where(targeted, self.stance(pooled), self.tone(pooled))


def _saved_as(key: str) -> str:
    return ".".join(_CHECKPOINT_NAMES.get(part, part) for part in key.split("."))


def _pytorch_name(key: str) -> str:
    """Google's own checkpoints keep TensorFlow's names."""
    return key.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
