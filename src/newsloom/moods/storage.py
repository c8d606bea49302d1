"""A mood model as a folder, or as bytes for a database. Loading runs no code from either."""

import io
import shutil
import zlib
from collections.abc import Mapping
from pathlib import Path

import msgspec
import polars as pl
from polars.exceptions import PanicException, PolarsError

from newsloom.moods.manifest import (
    EXAMPLES,
    MANIFEST,
    UNFINISHED,
    VOTES,
    check_replaceable,
    decode_manifest,
    decode_votes,
    encode_files,
    reading_model,
)
from newsloom.moods.model import MoodModel


def check_folder(folder: Path) -> None:
    """Refuses a folder in which `save_model` would replace anything but a mood model."""
    if folder.exists():
        entries = folder.iterdir() if folder.is_dir() else [folder]
        check_replaceable([entry.name for entry in entries], str(folder))


def save_model(model: MoodModel, folder: Path | str) -> None:
    folder = Path(folder)
    check_folder(folder)
    unfinished = folder / UNFINISHED
    shutil.rmtree(unfinished, ignore_errors=True)
    (unfinished / EXAMPLES).mkdir(parents=True)
    for name, content in _to_files(model).items():
        (unfinished / name).write_bytes(content)
    shutil.rmtree(folder / EXAMPLES, ignore_errors=True)
    for name in (EXAMPLES, VOTES, MANIFEST):
        (unfinished / name).replace(folder / name)
        # Spark would hold the new file to the checksum that it wrote for the old one.
        (folder / f".{name}.crc").unlink(missing_ok=True)
    unfinished.rmdir()


def load_model(folder: Path | str) -> MoodModel:
    folder = Path(folder)
    with reading_model(str(folder), PolarsError, PanicException):
        paths = [folder / MANIFEST, folder / VOTES, *sorted(folder.glob(f"{EXAMPLES}/*.parquet"))]
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        return _from_files(files, str(folder))


def to_bytes(model: MoodModel) -> bytes:
    return msgspec.msgpack.encode(_to_files(model))


def from_bytes(content: bytes, place: str = "the database") -> MoodModel:
    with reading_model(place, PolarsError, PanicException):
        return _from_files(msgspec.msgpack.decode(content, type=dict[str, bytes]), place)


def _to_files(model: MoodModel) -> dict[str, bytes]:
    examples = io.BytesIO()
    model.examples.write_parquet(examples)
    summary = _summary(model.examples)
    rest = encode_files(model.method, model.markers, model.labels, summary, model.votes)
    return {f"{EXAMPLES}/part-0.parquet": examples.getvalue(), **rest}


def _from_files(files: Mapping[str, bytes], place: str) -> MoodModel:
    manifest = decode_manifest(files[MANIFEST], place)
    votes = decode_votes(files[VOTES], manifest)
    parts = [content for name, content in files.items() if name.startswith(f"{EXAMPLES}/")]
    if not parts:
        raise ValueError("it has no examples")
    examples = pl.concat(pl.read_parquet(part, columns=["text", "label"]) for part in parts)
    manifest.check_examples(*_summary(examples))
    if set(examples["label"].unique()) != set(manifest.labels):
        raise ValueError("its examples have other labels")
    return MoodModel(manifest.method, manifest.markers, manifest.labels, examples, votes)


def _summary(examples: pl.DataFrame) -> tuple[int, int]:
    joined = (examples["label"] + examples["text"]).drop_nulls().cast(pl.Binary)
    return len(examples), sum(map(zlib.crc32, joined))
