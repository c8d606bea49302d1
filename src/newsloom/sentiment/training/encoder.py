"""Training an encoder: fine-tuning a BERT, rounding it to 8 bits, and calibrating what results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import torch

from newsloom.errors import ModelError
from newsloom.records import Polarity
from newsloom.sentiment.folders import GRAPH, TOKENIZER, ModelFiles
from newsloom.sentiment.passages import Example, Passage
from newsloom.sentiment.quality import Quality, quality_of
from newsloom.sentiment.targets import clause_about
from newsloom.sentiment.tensors import Logits
from newsloom.sentiment.training.bert import Bert, Classifier
from newsloom.sentiment.training.calibration import calibrate
from newsloom.sentiment.training.corpus import labels_of
from newsloom.sentiment.training.export import export
from newsloom.sentiment.training.fine_tuning import encode, fine_tune, padded
from newsloom.sentiment.training.outcome import Progress, Trained
from newsloom.sentiment.training.rounding import measure_inputs
from newsloom.sentiment.transformer import Transformer
from newsloom.sentiment.windows import MarkedWindows
from newsloom.text.model_files import open_tokenizer, tokenizer_file
from newsloom.text.onnx import open_session

ENGLISH_BASE = "intfloat/e5-small-v2"
MULTILINGUAL_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_FEWEST_EPOCHS, _MOST_EPOCHS = 2, 10
_EXAMPLES_TO_SEE = 10_000
_EXAMPLES_FOR_A_HEAD = 200
_SAMPLE_FOR_ROUNDING = 200
_SAMPLE_FOR_AGREEMENT = 500

_Item = TypeVar("_Item")


def epochs_of(training: Sequence[Example]) -> list[Sequence[Example]]:
    """The fewer the examples, the more often they are gone through."""
    return [training] * min(max(_EXAMPLES_TO_SEE // len(training), _FEWEST_EPOCHS), _MOST_EPOCHS)


def train_encoder(
    epochs: Sequence[Sequence[Example]],
    validation: Sequence[Example],
    languages: Sequence[str],
    base: str | None = None,
    checkpoint: Path | None = None,
    progress: Progress = lambda *_: None,
) -> Trained:
    """A run goes on from its `checkpoint`, and after a finished one only exports."""
    base = base or (ENGLISH_BASE if list(languages) == ["en"] else MULTILINGUAL_BASE)
    vocabulary, labels = tokenizer_file(base), labels_of(epochs[0])
    windows = MarkedWindows(open_tokenizer(vocabulary))
    if len(set(windows.marks)) < 2:
        raise ModelError(f"{base} cannot mark a target, since it has no « and ». Use another base.")
    targeted = sum(example.passage.target is not None for example in epochs[0])
    enough = min(_EXAMPLES_FOR_A_HEAD, len(epochs[0]) / 4)
    learns_stance, learns_tone = targeted >= enough, len(epochs[0]) - targeted >= enough
    if not learns_stance:
        *epochs, validation = (
            [_as_clause(each) for each in part] for part in (*epochs, validation)
        )

    torch.manual_seed(0)
    network = Classifier(Bert.pretrained(base), len(labels), windows.marks)
    encoded = [encode(examples, windows, labels) for examples in epochs]
    fine_tune(network, encoded, partial(progress, "Fine-tuning"), checkpoint)

    progress("Calibrating", 0, 1)
    passages = [example.passage for example in validation]
    statistics = measure_inputs(
        network, (each.tokens for each in _sample(encoded[0], _SAMPLE_FOR_ROUNDING))
    )
    rounded = Transformer.of_encoder(open_session(export(network, statistics)), windows)
    logits = rounded.logits(passages)
    quality = _calibrate_heads(network, validation, logits, labels)
    choices = {"Base": base, "Epochs": str(len(epochs))}
    if not learns_tone:
        network.tone.load_state_dict(network.stance.state_dict())
        quality = {"stance": quality["stance"]} if "stance" in quality else quality
        choices["Texts without a target"] = "judged by the head that learned targets"
    graph = export(network, statistics)
    choices["8-bit weights"] = _agreement(network, graph, windows, passages)
    # On one line, so that no change of line ends can break the checksum.
    files = {GRAPH: graph, TOKENIZER: msgspec.json.format(vocabulary.read_bytes(), indent=-1)}
    model = ModelFiles("encoder", tuple(languages), labels, learns_stance, files)
    return Trained(model, choices, quality)


def _sample(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    return items[:: ceil(len(items) / most)]


def _as_clause(example: Example) -> Example:
    return replace(example, passage=Passage(clause_about(example.passage)))


@torch.no_grad()
def _calibrate_heads(
    network: Classifier, examples: Sequence[Example], logits: Logits, labels: Sequence[Polarity]
) -> dict[str, Quality]:
    """Fold a temperature and class biases into each head whose examples have every label."""
    classes = np.array([labels.index(example.label) for example in examples])
    targeted = np.array([example.passage.target is not None for example in examples])
    heads = {"tone": network.tone, "stance": network.stance}
    quality = {}
    for (name, head), rows in zip(heads.items(), (~targeted, targeted), strict=True):
        scores = logits[rows]
        if len(set(classes[rows])) == len(labels):
            fitted = calibrate([scores], classes[rows])
            head.weight *= fitted.scales.item()
            head.bias.mul_(fitted.scales.item()).add_(torch.from_numpy(fitted.bias))
            scores = fitted.logits
        if rows.any():
            quality[name] = quality_of(labels, classes[rows], scores.argmax(axis=1))
    return quality


@torch.no_grad()
def _agreement(
    network: Classifier, graph: bytes, windows: MarkedWindows, passages: Sequence[Passage]
) -> str:
    sample = _sample(passages, _SAMPLE_FOR_AGREEMENT)
    exact = [network(*padded(each)).mean(dim=0).argmax().item() for each in windows(sample)]
    rounded = Transformer.of_encoder(open_session(graph), windows).logits(sample).argmax(axis=1)
    share = np.mean(rounded == exact)
    return f"the same label as 32-bit ones for {share:.1%} of {len(sample)} validation examples"
