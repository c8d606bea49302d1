"""Vectors of single words: from the encoder's own table, or from a word2vec or GloVe file."""

import gzip
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnx

from newsloom.errors import ModelError
from newsloom.text.encoder import Encoder, Vectors, unit_rows

# A lower-case word's unit vector, or None for a word that has none.
WordVectors: TypeAlias = Callable[[str], Vectors | None]

# The files list words by frequency, and the millions after these would take gigabytes.
MOST_WORDS = 400_000


def encoder_word_vectors(encoder: Encoder) -> WordVectors:
    """A word is the mean of its pieces' rows in the encoder's embedding table."""
    pieces = encoder.tokenizer.get_vocab_size()
    tensors = onnx.load(encoder.graph).graph.initializer
    stored = next((t for t in tensors if len(t.dims) == 2 and t.dims[0] >= pieces), None)
    if stored is None:
        raise ModelError(f"{encoder.name} has no embedding table. Set stories.word_vectors.")
    table = onnx.numpy_helper.to_array(stored).astype(np.float32)
    # Centring also takes out a quantised table's zero point, and unit length its scale.
    table -= table.mean(axis=0)

    def look_up(word: str) -> Vectors | None:
        rows = encoder.tokenizer.encode(
            word, add_special_tokens=False, padding=None, truncation=None
        ).ids
        return unit_rows(table[rows].mean(axis=0)) if rows else None

    return look_up


def read_word_vectors(path: Path) -> dict[str, Vectors]:
    """GloVe or word2vec text, or word2vec binary if the name has `.bin`; `.gz` too."""
    vectors: dict[str, Vectors] = {}
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            entries = _binary_entries(file) if ".bin" in path.suffixes else _text_entries(file)
            for word, vector in islice(entries, MOST_WORDS):
                vectors.setdefault(word.decode(errors="replace").lower(), unit_rows(vector))
        if len({len(vector) for vector in vectors.values()}) != 1:
            raise ValueError("it has no vectors, or vectors of different lengths")
    except (OSError, EOFError, ValueError) as error:
        raise ModelError(f"{path} is not a readable word2vec or GloVe file: {error}") from error
    return vectors


def _text_entries(file: BufferedIOBase) -> Iterator[tuple[bytes, Vectors]]:
    first = file.readline()
    fields = first.split()
    if len(fields) < 2:
        raise ValueError("its first line is neither a header nor a vector")
    has_header = len(fields) == 2
    size = int(fields[1]) if has_header else len(fields) - 1
    for line in file if has_header else chain([first], file):
        if line.strip():
            # From the right, because some of GloVe's words hold spaces.
            word, *numbers = line.rsplit(maxsplit=size)
            yield word, np.array(numbers, np.float32)


def _binary_entries(file: BufferedIOBase) -> Iterator[tuple[bytes, Vectors]]:
    count, size = map(int, file.readline().split())
    for _ in range(count):
        word = b""
        while (byte := file.read(1)) not in (b" ", b""):
            word += byte
        numbers = file.read(4 * size)
        if len(numbers) < 4 * size:
            raise ValueError("it is cut short")
        yield word.strip(), np.frombuffer(numbers, "<f4")
