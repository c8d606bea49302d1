"""A backup as a file: gzipped JSON Lines, with a header, one entry a line, and a closing line."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from gzip import BadGzipFile, GzipFile
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec
from isal import igzip, isal_zlib

from newsloom.errors import NewsloomError
from newsloom.replacing import replacing
from newsloom.store.entries import Entry

FORMAT = 1
_SIGN = "newsloom backup"
_LONGEST_HEADER = 1024
_LONGEST_LINE = 256 * 2**20
_LINES_AT_ONCE = 100


class BackupError(NewsloomError):
    """A backup cannot be written or read."""


class _Header(msgspec.Struct):
    content: str
    format: int
    name: str = ""


class _End(msgspec.Struct, tag_field="entry", tag="end"):
    entries: int


# The standard library's format and interface, several times as fast.
_open_gzip: type[GzipFile] = igzip.IGzipFile
_DAMAGE: tuple[Any, ...] = (
    EOFError,
    BadGzipFile,
    isal_zlib.error,
    msgspec.DecodeError,
    UnicodeError,
)
_encode_lines = msgspec.json.Encoder().encode_lines
_decode_line = msgspec.json.Decoder(Entry | _End).decode


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise BackupError(f"{path} exists already. Choose another name, or pass --overwrite.")


def write_backup(path: Path, entries: Iterable[Entry], *, overwrite: bool = False) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    with replacing(path, private=True) as file:
        with _open_gzip("", "wb", fileobj=file) as lines:
            lines.writelines(_lines(entries))
        if not overwrite:
            check_free(path)


def check_backup(path: Path) -> tuple[str, int]:
    """Read it to its end. Returns the name that tells it from any other, and its entries' count."""
    entries = sum(1 for _ in read_backup(path))
    with _reading(path) as lines:
        return _header(path, lines).name, entries


def read_backup(path: Path) -> Iterator[Entry]:
    with _reading(path) as lines:
        _header(path, lines)
        count = 0
        while not isinstance(entry := _decode_line(lines.readline(_LONGEST_LINE)), _End):
            count += 1
            yield entry
        # Reading on to the end has gzip check its sum.
        if entry.entries != count or lines.read(1):
            raise EOFError


def _lines(entries: Iterable[Entry]) -> Iterator[bytes]:
    yield _encode_lines([_Header(_SIGN, FORMAT, uuid4().hex)])
    count, rest = 0, iter(entries)
    while batch := list(islice(rest, _LINES_AT_ONCE)):
        count += len(batch)
        yield _encode_lines(batch)
    yield _encode_lines([_End(count)])


def _header(path: Path, lines: GzipFile) -> _Header:
    try:
        header = msgspec.json.decode(lines.readline(_LONGEST_HEADER), type=_Header)
    except (BadGzipFile, msgspec.DecodeError, UnicodeDecodeError):
        header = None
    if header is None or header.content != _SIGN:
        raise BackupError(f"{path} is not a file that newsloom backup wrote.")
    if header.format > FORMAT:
        raise BackupError(
            f"{path} has format {header.format}, from a newer Newsloom. Upgrade to restore it."
        )
    return header


@contextmanager
def _reading(path: Path) -> Iterator[GzipFile]:
    try:
        with _open_gzip(path) as lines:
            yield lines
    except _DAMAGE as error:
        raise BackupError(f"{path} is damaged or cut short. Use another backup.") from error
    except OSError as error:
        raise BackupError(f"{path} cannot be read: {error.strerror}.") from error
