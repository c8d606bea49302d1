"""Step 2: trains the student on the labelled shards and exports it. It resumes if stopped."""

import argparse
import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from newsloom.text.tagger.decoding import BOUNDARIES, ENTITY_TYPES, OUTSIDE, best_spans
from newsloom.text.tagger.features import UNKNOWN_WORD
from training.tagger.augment import CASINGS, Augmenter, recase
from training.tagger.batches import Batch, make_batches
from training.tagger.examples import read_examples
from training.tagger.export import export
from training.tagger.lexicon import build_lexicon
from training.tagger.network import Student, WordEncoder

_PEAK_RATE = 4e-3
_WARM_UP = 0.02
_POS_WEIGHT = 0.5
# How often a word is hidden, so that the student learns to place words that it does not know.
_HIDDEN_IN_ENTITY, _HIDDEN_OUTSIDE = 0.08, 0.02


def train(work: Path, out: Path, epochs: int) -> None:
    examples, held_out = read_examples(work)
    lexicon = build_lexicon(examples)
    checks = {
        name: make_batches((recase(example, casing) for example in held_out), lexicon.keys)
        for name, (casing, _) in CASINGS.items()
    }
    torch.manual_seed(0)
    student = Student(WordEncoder(lexicon))
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=0.05, fused=True)
    checkpoint, done = work / "checkpoint.pt", 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint, weights_only=True)
        student.load_state_dict(weights)
        optimiser.load_state_dict(moments)

    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        order = random.Random(epoch)
        shuffled = order.sample(examples, len(examples))
        batches = make_batches(map(Augmenter(examples, epoch), shuffled), lexicon.keys)
        order.shuffle(batches)
        student.train()
        for step, batch in enumerate(batches, start=1):
            progress = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = _PEAK_RATE * min(progress / _WARM_UP, 1 - progress)
            optimiser.zero_grad()
            _loss(student, batch).backward()
            optimiser.step()
        partial = checkpoint.with_suffix(".partial")
        torch.save((epoch + 1, student.state_dict(), optimiser.state_dict()), partial)
        partial.replace(checkpoint)
        print(f"epoch {epoch + 1}: {_agreement(student, checks['as written'])}", flush=True)

    for name, batches in checks.items():
        print(f"{name}: {_agreement(student, batches)}")
    export(student, lexicon, out)


def _loss(student: Student, batch: Batch) -> Tensor:
    features = batch.features.clone()
    chance = torch.where(batch.boundaries == OUTSIDE, _HIDDEN_OUTSIDE, _HIDDEN_IN_ENTITY)
    features[..., 0][torch.rand(chance.shape) < chance] = UNKNOWN_WORD
    pos, boundaries, types = (scores.flatten(0, 1) for scores in student(features))
    entity_loss = cross_entropy(boundaries, batch.boundaries.flatten(), reduction="none")
    entity_loss = entity_loss + cross_entropy(types, batch.types.flatten(0, 1), reduction="none")
    pos_loss = cross_entropy(pos, batch.pos.flatten(), reduction="sum")
    # A sum, so that a token of a small batch counts no more than any other.
    return (entity_loss @ batch.weights.flatten() + _POS_WEIGHT * pos_loss) / 1_000


@torch.no_grad()
def _agreement(student: Student, batches: list[Batch]) -> str:
    """How well the student matches its teachers."""
    student.eval()
    matched = entities = right_pos = tokens = 0
    for batch in batches:
        pos, boundaries, types = student(batch.features)
        found = _entities(boundaries, types.softmax(dim=2))
        wanted = _entities(one_hot(batch.boundaries, len(BOUNDARIES)).float(), batch.types)
        matched += len(found & wanted)
        entities += len(found) + len(wanted)
        right_pos += int((pos.argmax(dim=2) == batch.pos).sum())
        tokens += batch.pos.numel()
    return f"PER, ORG, LOC F1 {2 * matched / entities:.3f}; POS accuracy {right_pos / tokens:.3f}"


def _entities(boundaries: Tensor, types: Tensor) -> set[tuple[int, int, int, str]]:
    return {
        (sentence, first, stop, kind)
        for sentence, scores in enumerate(boundaries.contiguous().numpy())
        for first, stop in best_spans(scores)
        if (kind := ENTITY_TYPES[types[sentence, first:stop].sum(dim=0).argmax()])
        in ("PER", "ORG", "LOC")
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder of labelled shards")
    parser.add_argument("out", type=Path, help="a folder for the model")
    parser.add_argument("--epochs", type=int, default=14)
    arguments = parser.parse_args()
    train(arguments.work, arguments.out, arguments.epochs)
