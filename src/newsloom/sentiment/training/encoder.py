"""Training an encoder: fine-tuning a BERT, rounding it to 8 bits, and calibrating what results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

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
from newsloom.sentiment.training.fine_tuning import Lesson, fine_tune, lessons_of, padded
from newsloom.sentiment.training.outcome import Progress, Trained
from newsloom.sentiment.training.rounding import watch_inputs
from newsloom.sentiment.transformer import Transformer
from newsloom.sentiment.windows import MarkedWindows
from newsloom.text.model_files import open_tokenizer, tokenizer_file
from newsloom.text.onnx import open_session

ENGLISH_BASE = "intfloat/e5-small-v2"
MULTILINGUAL_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_FEWEST_EPOCHS, _MOST_EPOCHS = 2, 10
_EXAMPLES_TO_SEE = 10_000
_EXAMPLES_FOR_A_HEAD = 200
_WATCHED_FOR_ROUNDING = 200
_CHECKED_IN_FLOAT = 500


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
    if targeted < enough:
        *epochs, validation = (
            [_as_clause(each) for each in part] for part in (*epochs, validation)
        )

    torch.manual_seed(0)
    network = Classifier(Bert.pretrained(base), len(labels), windows.marks)
    lessons = [lessons_from(examples, windows, labels) for examples in epochs]
    fine_tune(network, lessons, partial(progress, "Fine-tuning"), checkpoint)

    progress("Calibrating", 0, 1)
    passages = [example.passage for example in validation]
    spread = lessons[0][:: -(-len(lessons[0]) // _WATCHED_FOR_ROUNDING)]
    seen = watch_inputs(network, (lesson.tokens for lesson in spread))
    rounded = Transformer.of_encoder(open_session(export(network, seen)), windows)
    logits = rounded.logits(passages)
    quality = _calibrate_heads(network, validation, logits, labels)
    choices = {"Base": base, "Epochs": str(len(epochs))}
    if len(epochs[0]) - targeted < enough:
        network.tone.load_state_dict(network.stance.state_dict())
        quality = {"stance": quality["stance"]} if "stance" in quality else quality
        choices["Texts without a target"] = "judged by the head that learned targets"
    graph = export(network, seen)
    choices["8-bit weights"] = _agreement(network, graph, windows, passages)
    # On one line, so that no change of line ends can break the checksum.
    files = {GRAPH: graph, TOKENIZER: msgspec.json.format(vocabulary.read_bytes(), indent=-1)}
    model = ModelFiles("encoder", tuple(languages), labels, targeted >= enough, files)
    return Trained(model, choices, quality)


def lessons_from(
    examples: Sequence[Example], windows: MarkedWindows, labels: Sequence[Polarity]
) -> list[Lesson]:
    """A long text teaches by its first window."""
    firsts = [each[0] for each in windows([example.passage for example in examples])]
    return lessons_of(examples, firsts, labels)


def _as_clause(example: Example) -> Example:
    return replace(example, passage=Passage(clause_about(example.passage)))


@torch.no_grad()
def _calibrate_heads(
    network: Classifier, examples: Sequence[Example], logits: Logits, labels: Sequence[Polarity]
) -> dict[str, Quality]:
    """Fold a temperature and class biases into each head whose examples have every label."""
    classes = np.array([labels.index(example.label) for example in examples])
    weights = np.array([example.weight for example in examples])
    targeted = np.array([example.passage.target is not None for example in examples])
    heads = {"tone": network.tone, "stance": network.stance}
    quality = {}
    for (name, head), rows in zip(heads.items(), (~targeted, targeted), strict=True):
        scores = logits[rows]
        if len(set(classes[rows])) == len(labels):
            fitted = calibrate([scores], classes[rows], weights[rows])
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
    sample = passages[:: -(-len(passages) // _CHECKED_IN_FLOAT)]
    exact = [network(*padded(each)).mean(dim=0).argmax().item() for each in windows(sample)]
    rounded = Transformer.of_encoder(open_session(graph), windows).logits(sample).argmax(axis=1)
    share = np.mean(rounded == exact)
    return f"the same label as 32-bit ones for {share:.1%} of {len(sample)} validation examples"
