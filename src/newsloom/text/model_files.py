"""The files of a third-party model, from a folder or from Hugging Face."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tokenizers import CompiledTokenizer, Tokenizer

from newsloom.errors import ModelError

_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")


def graph_file(model: str) -> Path:
    return model_file(model, *_GRAPHS)


def tokenizer_file(model: str) -> Path:
    return model_file(model, "tokenizer.json", "onnx/tokenizer.json")


def open_tokenizer(file: Path) -> CompiledTokenizer:
    try:
        return Tokenizer.from_file(str(file)).compile()
    except Exception as error:  # The library raises no narrower type.
        raise ModelError(f"{file} is not a usable tokenizer: {error}") from error


def model_file(model: str, *names: str) -> Path:
    """The first of `names` that the model has. A file downloaded once needs no network again."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        for name in names:
            if (folder / name).is_file():
                return folder / name
        raise ModelError(f"The model folder {folder} has no {' or '.join(names)}.")
    return _from_hub(model, names)


def _from_hub(model: str, names: Sequence[str]) -> Path:
    # Slow to import, and not needed for the models that ship in the package.
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        for name in names:
            if isinstance(cached := try_to_load_from_cache(model, name), str):
                return Path(cached)
        for name in names[:-1]:
            with suppress(OSError):
                return Path(hf_hub_download(model, name))
        return Path(hf_hub_download(model, names[-1]))
    except HFValidationError as error:
        raise ModelError(f"The model {model} is no folder and no Hugging Face name.") from error
    except OSError as error:
        raise ModelError(
            f"Could not get {names[-1]} of {model} from huggingface.co. Check the name and the "
            "network, or copy the model's files into a folder and name that folder in the settings."
        ) from error
