"""A sentiment model, and the folder that holds one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from safetensors import SafetensorError
from safetensors.numpy import load, save
from xxhash import xxh3_64_hexdigest

from newsloom.errors import ModelError
from newsloom.records import Polarity, Sentiment
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.svm import LinearSvm

SHIPPED = Path(__file__).parent.parent / "models" / "sentiment-en"
# Weights fit only the terms that they were trained on: a change to tokens or terms is a new format.
FORMAT = 1
_MANIFEST = "model.json"
_WEIGHTS = "weights.safetensors"


class _Versioned(msgspec.Struct):
    format: int


class _Manifest(_Versioned):
    kind: Literal["svm"]
    languages: tuple[str, ...]
    labels: tuple[Polarity, ...]
    checksum: str


@dataclass(frozen=True, slots=True)
class SentimentModel:
    """A classifier, the labels of its columns, and the languages that it may be applied to."""

    languages: frozenset[str]
    labels: tuple[Polarity, ...]
    classifier: LinearSvm

    def reads(self, lang: str) -> bool:
        return lang in self.languages

    def predict(self, passages: Sequence[str | Passage]) -> list[Sentiment]:
        texts = [passage if isinstance(passage, str) else passage.text for passage in passages]
        probabilities = self.classifier.probabilities(texts)
        likeliest = probabilities.argmax(axis=1).tolist()
        return [
            Sentiment(self.labels[column], dict(zip(self.labels, row, strict=True)))
            for column, row in zip(likeliest, probabilities.round(4).tolist(), strict=True)
        ]


def save_model(model: SentimentModel, folder: Path) -> None:
    weights = save(model.classifier.to_tensors())
    languages = tuple(sorted(model.languages))
    manifest = _Manifest(FORMAT, "svm", languages, model.labels, xxh3_64_hexdigest(weights))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _WEIGHTS).write_bytes(weights)
    (folder / _MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def load_model(name: str | Path | None = None) -> SentimentModel:
    """Load the model in the folder `name`, or the shipped English one. Nothing in it is run."""
    folder = Path(name or SHIPPED).expanduser()
    try:
        manifest = _read_manifest(folder)
        weights = (folder / _WEIGHTS).read_bytes()
        if xxh3_64_hexdigest(weights) != manifest.checksum:
            raise ValueError(f"{_WEIGHTS} does not match its checksum")
        classifier = LinearSvm.from_tensors(load(weights), classes=len(manifest.labels))
    except (OSError, ValueError, msgspec.DecodeError, SafetensorError) as error:
        remedy = "Reinstall Newsloom" if folder == SHIPPED else "Copy or train it again"
        raise ModelError(
            f"The sentiment model in {folder} is missing or damaged ({error}). {remedy}."
        ) from error
    return SentimentModel(frozenset(manifest.languages), manifest.labels, classifier)


def _read_manifest(folder: Path) -> _Manifest:
    content = (folder / _MANIFEST).read_bytes()
    version = msgspec.json.decode(content, type=_Versioned).format
    if version != FORMAT:
        raise ModelError(
            f"The sentiment model in {folder} has format {version}, and this release reads format "
            f"{FORMAT}. Train it again, or use the release of Newsloom that made it."
        )
    return msgspec.json.decode(content, type=_Manifest)
