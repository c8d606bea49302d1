"""The two small files of a model's folder, which both engines read and write."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save
from xxhash import xxh3_64_hexdigest

from newsloom.errors import ModelError
from newsloom.moods.blend.feature_votes import PUNCTUATION_ROWS, FeatureVotes, Regression
from newsloom.moods.labels import LabelSet, checked
from newsloom.moods.method import Method, MoodError
from newsloom.moods.posts import label_names

# Votes are filed by hashed feature, so a change to cleaning, tokens or features is a new format.
FORMAT = 1
MANIFEST, VOTES, EXAMPLES = "moods.json", "votes.safetensors", "examples"
# A model is made in this subfolder, so that a failure costs nothing of the one that it replaces.
UNFINISHED = "moods.unfinished"
_FAULTS = (OSError, ValueError, KeyError, MoodError, msgspec.MsgspecError, SafetensorError)


class _Versioned(msgspec.Struct):
    format: int


class Manifest(_Versioned):
    """`examples_checksum` sums each example's CRC-32, since Spark writes them in any order."""

    method: Method
    markers: dict[str, tuple[str, ...]]
    labels: tuple[str, ...]
    examples: int
    examples_checksum: int
    votes_checksum: str

    def check_examples(self, count: int, checksum: int) -> None:
        if (count, checksum) != (self.examples, self.examples_checksum):
            raise ValueError("the examples do not match their checksum")


def encode_files(
    method: Method,
    markers: LabelSet,
    labels: tuple[str, ...],
    examples: tuple[int, int],
    votes: FeatureVotes | None,
) -> dict[str, bytes]:
    """`examples` are their count and checksum. The manifest, which completes a folder, is last."""
    tensors = save({"keys": votes.keys, **votes.regressions[0]._asdict()} if votes else {})
    listed = {label: tuple(markers[label]) for label in markers}
    manifest = Manifest(FORMAT, method, listed, labels, *examples, xxh3_64_hexdigest(tensors))
    return {VOTES: tensors, MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"}


def decode_manifest(content: bytes, place: str) -> Manifest:
    version = msgspec.json.decode(content, type=_Versioned).format
    if version != FORMAT:
        raise ModelError(
            f"The mood model in {place} has format {version}, and this release reads format "
            f"{FORMAT}. Train it again, or use the release of Newsloom that made it."
        )
    manifest = msgspec.json.decode(content, type=Manifest)
    checked(manifest.markers)
    if manifest.labels != label_names(set(manifest.labels)):
        raise ValueError("its labels are repeated or out of order")
    return manifest


def decode_votes(content: bytes, manifest: Manifest) -> FeatureVotes | None:
    if xxh3_64_hexdigest(content) != manifest.votes_checksum:
        raise ValueError(f"{VOTES} does not match its checksum")
    if manifest.method.name == "paper":
        return None
    tensors = load(content)
    features, labels = tensors["keys"].size, len(manifest.labels)
    # The kernels check no bounds, so the shapes must be right.
    if {name: (tensor.dtype.type, tensor.shape) for name, tensor in tensors.items()} != {
        "keys": (np.uint64, (features,)),
        "weights": (np.float32, (features,)),
        "votes": (np.float32, (features + PUNCTUATION_ROWS, labels)),
        "shares": (np.float64, (labels,)),
    }:
        raise ValueError(f"{VOTES} does not fit the labels")
    regression = Regression(tensors["weights"], tensors["votes"], tensors["shares"])
    return FeatureVotes(tensors["keys"], [regression])


@contextmanager
def reading_model(place: str, *also: type[BaseException]) -> Iterator[None]:
    faults: tuple[type[BaseException], ...] = (*_FAULTS, *also)
    try:
        yield
    except faults as error:
        cause = str(error).partition("\n")[0]
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}"
        raise ModelError(
            f"The mood model in {place} is missing or damaged ({cause}). Copy or train it again."
        ) from error


def check_replaceable(names: Collection[str], place: str) -> None:
    """A `moods.json` alone proves nothing: it is a likely name for a label set or a table."""
    if set(names) - {UNFINISHED} and not {MANIFEST, VOTES} <= set(names):
        raise MoodError(f"{place} is neither empty nor a mood model. Name another folder.")
