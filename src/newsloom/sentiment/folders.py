"""The folder that holds a trained model. Loading runs nothing from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, TypeAlias

import msgspec
from safetensors import SafetensorError
from safetensors.numpy import load
from xxhash import xxh3_64_hexdigest

from newsloom.errors import ModelError, NewsloomError
from newsloom.records import Polarity
from newsloom.sentiment.model import SentimentModel, WordClassifier
from newsloom.sentiment.transformer import Transformer
from newsloom.sentiment.windows import MarkedWindows
from newsloom.text.model_files import open_tokenizer
from newsloom.text.onnx import open_session

Kind: TypeAlias = Literal["svm", "cnn", "ensemble", "encoder"]

SHIPPED = Path(__file__).parent.parent / "models" / "sentiment-en"
# Weights fit only the terms that they were trained on: a change to tokens or terms is a new format.
FORMAT = 1
MANIFEST, CARD = "model.json", "CARD.md"
WEIGHTS, GRAPH, TOKENIZER = "weights.safetensors", "encoder.onnx", "tokenizer.json"


@dataclass(frozen=True, slots=True)
class ModelFiles:
    """A model as it is saved. `targets` tells whether it was trained to judge a marked target."""

    kind: Kind
    languages: tuple[str, ...]
    labels: tuple[Polarity, ...]
    targets: bool
    files: Mapping[str, bytes]


class _Versioned(msgspec.Struct):
    format: int


class _Manifest(_Versioned):
    kind: Kind
    languages: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    labels: tuple[Polarity, ...]
    checksum: str
    targets: bool = False


def read_model(folder: Path) -> SentimentModel:
    try:
        manifest = _read_manifest(folder)
        contents = [(folder / name).read_bytes() for name in _files_of(manifest.kind)]
        if _checksum(contents) != manifest.checksum:
            raise ValueError(f"its files do not match the checksum in {MANIFEST}")
        classes = len(set(manifest.labels))
        if classes != len(manifest.labels):
            raise ValueError(f"{MANIFEST} repeats a label")
        classifier = (
            _read_encoder(folder, classes)
            if manifest.kind == "encoder"
            else _read_word_model(manifest.kind, contents[0], classes)
        )
    except (OSError, ValueError, msgspec.DecodeError, SafetensorError) as error:
        remedy = "Reinstall Newsloom" if folder == SHIPPED else "Copy or train it again"
        raise ModelError(
            f"The sentiment model in {folder} is missing or damaged ({error}). {remedy}."
        ) from error
    languages = frozenset(manifest.languages)
    return SentimentModel(languages, manifest.labels, classifier, manifest.targets)


def check_destination(folder: Path, replace: bool = False) -> None:
    """Refuse a folder that cannot be written, or in which saving would cost someone a file."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        TemporaryDirectory(dir=nearest).cleanup()
    except OSError as error:
        raise NewsloomError(f"No model can be saved in {folder}: {error.strerror}.") from error
    if nearest != folder or not any(folder.iterdir()):
        return
    earlier = _earlier_files(folder)
    in_the_way = [name for name in (WEIGHTS, GRAPH, TOKENIZER) if (folder / name).exists()]
    if not earlier or not set(in_the_way) <= set(earlier):
        raise NewsloomError(f"{folder} holds other files. Name a new or empty folder with --out.")
    if not replace:
        raise NewsloomError(f"{folder} holds a model. Pass --replace, or name another folder.")


def save_model(model: ModelFiles, card: str, folder: Path, replace: bool = False) -> None:
    """With `replace`, an earlier sentiment model in the folder gives way. Nothing else does."""
    check_destination(folder, replace)
    checksum = _checksum(model.files[name] for name in _files_of(model.kind))
    manifest = _Manifest(FORMAT, model.kind, model.languages, model.labels, checksum, model.targets)
    files = {
        **model.files,
        CARD: card.encode(errors="replace"),
        MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)) + b"\n",
    }
    stale = set(_earlier_files(folder)) - files.keys()
    folder.mkdir(parents=True, exist_ok=True)
    # All is written before anything is replaced, so a full disk leaves the earlier model whole.
    with TemporaryDirectory(dir=folder) as staging:
        for name, content in files.items():
            Path(staging, name).write_bytes(content)
        for name in files:
            Path(staging, name).replace(folder / name)
    for name in stale:
        (folder / name).unlink(missing_ok=True)


def _files_of(kind: Kind) -> tuple[str, ...]:
    return (GRAPH, TOKENIZER) if kind == "encoder" else (WEIGHTS,)


def _checksum(contents: Iterable[bytes]) -> str:
    return xxh3_64_hexdigest(b"".join(contents))


def _earlier_files(folder: Path) -> tuple[str, ...]:
    try:
        return _files_of(_read_manifest(folder).kind)
    except (OSError, msgspec.DecodeError, ModelError):
        return ()


def _read_encoder(folder: Path, classes: int) -> Transformer:
    windows = MarkedWindows(open_tokenizer(folder / TOKENIZER))
    encoder = Transformer.of_encoder(open_session(folder / GRAPH), windows)
    if len(encoder.columns) != classes:
        raise ValueError(f"{GRAPH} does not give {classes} labels")
    return encoder


def _read_word_model(kind: Kind, weights: bytes, classes: int) -> WordClassifier:
    # These bring in Numba and SciPy, which are slow to import and which an encoder does not need.
    from newsloom.sentiment.cnn import Cnn
    from newsloom.sentiment.ensemble import Ensemble
    from newsloom.sentiment.svm import LinearSvm

    classifier = LinearSvm if kind == "svm" else Cnn if kind == "cnn" else Ensemble
    return classifier.from_tensors(load(weights), classes)


def _read_manifest(folder: Path) -> _Manifest:
    content = (folder / MANIFEST).read_bytes()
    version = msgspec.json.decode(content, type=_Versioned).format
    if version != FORMAT:
        raise ModelError(
            f"The sentiment model in {folder} has format {version}, and this release reads format "
            f"{FORMAT}. Train it again, or use the release of Newsloom that made it."
        )
    return msgspec.json.decode(content, type=_Manifest)
