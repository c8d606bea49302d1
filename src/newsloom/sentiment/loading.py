"""A sentiment model by its name: a trained folder, or an ONNX classifier from Hugging Face."""

from collections.abc import Collection
from math import isfinite
from pathlib import Path

import msgspec
import numpy as np

from newsloom.errors import ModelError
from newsloom.sentiment.folders import MANIFEST, SHIPPED, read_model
from newsloom.sentiment.labels import polarity_of
from newsloom.sentiment.model import SentimentModel
from newsloom.sentiment.transformer import Transformer
from newsloom.sentiment.windows import Windows
from newsloom.text.model_files import graph_file, model_file, open_tokenizer, tokenizer_file
from newsloom.text.onnx import open_session

_CONFIG = "config.json"
_LONGEST_WINDOW = 512
# RoBERTa's first two positions are not for tokens.
_RESERVED_POSITIONS = 2


class _Config(msgspec.Struct):
    id2label: dict[int, str] = {}
    max_position_embeddings: int = _LONGEST_WINDOW


def load_model(
    name: str | Path | None = None, languages: Collection[str] = ("en",)
) -> SentimentModel:
    """The model of that name, or the shipped English one.

    A third party's model does not say what it was trained for, so it is taken to know `languages`.
    """
    folder = Path(name or SHIPPED).expanduser()
    is_hub_name = isinstance(name, str) and name.count("/") == 1 and name[0] not in "/.~"
    if not folder.is_dir() and (folder.exists() or not is_hub_name):
        raise ModelError(
            f"There is no folder {folder}. Name a folder that `newsloom sentiment train` made, "
            "or a model on Hugging Face as OWNER/NAME."
        )
    is_ours = folder.is_dir() and ((folder / MANIFEST).exists() or not (folder / _CONFIG).exists())
    model = read_model(folder) if is_ours else _third_party(str(name), languages)
    try:
        with np.errstate(invalid="ignore"):
            [trial] = model.predict(["a"])
    except Exception as error:  # ONNX Runtime's and Numba's errors share no narrower base.
        raise ModelError(f"{folder} cannot be run as a text classifier: {error!r}") from error
    if not all(map(isfinite, trial.probabilities.values())):
        raise ModelError(f"{folder} gives scores that are no numbers. Copy or train it again.")
    return model


def _third_party(name: str, languages: Collection[str]) -> SentimentModel:
    try:
        config = msgspec.json.decode(model_file(name, _CONFIG).read_bytes(), type=_Config)
    except msgspec.DecodeError as error:
        raise ModelError(f"The {_CONFIG} of {name} cannot be read: {error}.") from error
    meanings = {column: polarity_of(label) for column, label in config.id2label.items()}
    labels = tuple(sorted({meaning for meaning in meanings.values() if meaning}))
    if len(labels) < 2 or None in meanings.values():
        raise ModelError(
            f"The labels of {name} ({', '.join(config.id2label.values()) or 'none'}) do not say "
            "which is negative, neutral or positive. Copy its files to a folder, write those words "
            f"into id2label in {_CONFIG}, and name that folder."
        )
    session = open_session(graph_file(name))
    shape = session.get_outputs()[0].shape
    if len(shape) != 2 or (isinstance(shape[1], int) and shape[1] != len(meanings)):
        raise ModelError(f"{name} does not give a text one score for each of its labels.")
    size = min(config.max_position_embeddings - _RESERVED_POSITIONS, _LONGEST_WINDOW)
    columns = [[at for at, meaning in meanings.items() if meaning == label] for label in labels]
    classifier = Transformer(session, Windows(open_tokenizer(tokenizer_file(name)), size), columns)
    return SentimentModel(frozenset(languages), labels, classifier)
