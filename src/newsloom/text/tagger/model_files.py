"""The compact tagger's folder: a network, the keys of its lexicon, and a manifest of both."""

import hashlib
import json
from pathlib import Path

import numpy as np
import onnxruntime
import safetensors.numpy
from numpy.typing import NDArray

from newsloom.errors import ModelError
from newsloom.text.onnx import open_session

FORMAT = "newsloom-tagger/1"
MANIFEST = "model.json"
NETWORK = "network.onnx"
LEXICON = "lexicon.safetensors"


def write_model(folder: Path, network: bytes, lexicon: NDArray[np.uint64]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / NETWORK).write_bytes(network)
    (folder / LEXICON).write_bytes(safetensors.numpy.save({"keys": lexicon}))
    manifest = {"format": FORMAT, "sha256": _digests(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def read_model(folder: Path) -> tuple[onnxruntime.InferenceSession, NDArray[np.uint64]]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise ValueError(f"its format is {manifest['format']}, and this release reads {FORMAT}")
        if manifest["sha256"] != _digests(folder):
            raise ValueError(f"its files do not match the checksums in {MANIFEST}")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"The tagger in {folder} cannot be used: {error}. Reinstall Newsloom to restore it."
        ) from error
    return open_session(folder / NETWORK), safetensors.numpy.load_file(folder / LEXICON)["keys"]


def _digests(folder: Path) -> dict[str, str]:
    return {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in (NETWORK, LEXICON)
    }
