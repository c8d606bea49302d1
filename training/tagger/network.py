"""The student: word vectors, shapes and affixes into two BiLSTM layers, and three heads on top."""

import torch
from torch import Tensor, nn

from newsloom.text.tagger.decoding import BOUNDARIES, ENTITY_TYPES, POS_TAGS
from newsloom.text.tagger.features import AFFIX_BUCKETS, SHAPE_BUCKETS
from training.tagger.lexicon import Lexicon

WORD_WIDTH = 72
SHAPE_WIDTH = 16
AFFIX_WIDTH = 32
HIDDEN_WIDTH = 112
HEAD_WIDTHS = [len(POS_TAGS), len(BOUNDARIES), len(ENTITY_TYPES)]


class WordEncoder(nn.Module):
    """Learns what to keep of the pretrained vectors. Only its output is shipped, as a table."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self.facts = torch.from_numpy(lexicon.facts)
        self.frequent = torch.from_numpy(lexicon.frequent)
        self.digest = nn.Sequential(
            nn.Linear(self.facts.shape[1], 256), nn.ReLU(), nn.Linear(256, WORD_WIDTH)
        )
        self.own = nn.Embedding(int(self.frequent.max()) + 1, WORD_WIDTH, padding_idx=0)
        nn.init.zeros_(self.own.weight)

    def forward(self, places: Tensor) -> Tensor:
        distinct, inverse = places.unique(return_inverse=True)
        facts, frequent = self.facts[distinct], self.frequent[distinct]
        if self.training:
            # Most words in use will have no vector of their own, and are less like any example.
            frequent = frequent * (torch.rand(len(distinct)) > 0.3)
            facts = _drop(facts, 0.15)
        vectors = nn.functional.layer_norm(self.digest(facts) + self.own(frequent), [WORD_WIDTH])
        return nn.functional.embedding(inverse, vectors)


class Student(nn.Module):
    def __init__(self, words: nn.Module) -> None:
        super().__init__()
        self.words = words
        self.shapes = nn.Embedding(SHAPE_BUCKETS, SHAPE_WIDTH)
        self.affixes = nn.Embedding(AFFIX_BUCKETS, AFFIX_WIDTH)
        # What is never seen in training stays near zero, where it says nothing.
        nn.init.normal_(self.shapes.weight, std=0.1)
        nn.init.normal_(self.affixes.weight, std=0.02)
        widths = WORD_WIDTH + SHAPE_WIDTH + AFFIX_WIDTH, 2 * HIDDEN_WIDTH
        self.layers = nn.ModuleList(
            nn.LSTM(width, HIDDEN_WIDTH, batch_first=True, bidirectional=True) for width in widths
        )
        self.heads = nn.Linear(sum(widths), sum(HEAD_WIDTHS))

    def forward(self, features: Tensor, lengths: Tensor | None = None) -> list[Tensor]:
        """Scores for part of speech, boundary and type. Padded sentences need their `lengths`."""
        parts = [
            self.words(features[..., 0]),
            4 * self.shapes(features[..., 1]),
            self.affixes(features[..., 2:]).sum(dim=2),
        ]
        tokens = self._thin(torch.cat(parts, dim=2))
        lower = _read(self.layers[0], tokens, lengths)
        upper = _read(self.layers[1], self._thin(lower), lengths)
        scores = self.heads(torch.cat([tokens, self._thin(lower + upper)], dim=2))
        return list(scores.split(HEAD_WIDTHS, dim=2))

    def _thin(self, values: Tensor) -> Tensor:
        return _drop(values, 0.15) if self.training else values


def _read(layer: nn.Module, inputs: Tensor, lengths: Tensor | None) -> Tensor:
    if lengths is None:
        return layer(inputs)[0]
    packed = nn.utils.rnn.pack_padded_sequence(inputs, lengths, True, enforce_sorted=False)
    return nn.utils.rnn.pad_packed_sequence(layer(packed)[0], batch_first=True)[0]


def _drop(values: Tensor, share: float) -> Tensor:
    """Dropout with one mask a row, since drawing one a token takes a CPU as long as the layer."""
    mask = torch.rand(len(values), *[1] * (values.dim() - 2), values.shape[-1]) > share
    return values * (mask / (1 - share))
