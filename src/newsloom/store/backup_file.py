"""A backup as a file: gzipped JSON Lines, with a header, one entry a line, and a closing line."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import msgspec

from newsloom.errors import NewsloomError
from newsloom.store.entries import Entry

FORMAT = 1
_SIGN = "newsloom backup"
_LONGEST_HEADER = 1024
_LONGEST_LINE = 256 * 2**20


class BackupError(NewsloomError):
    """A backup cannot be written or read."""


class _Header(msgspec.Struct):
    content: str
    format: int
    name: str = ""


class _End(msgspec.Struct, tag_field="entry", tag="end"):
    entries: int


_decode_line = msgspec.json.Decoder(Entry | _End).decode


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise BackupError(f"{path} exists already. Choose another name, or pass --overwrite.")


def write_backup(path: Path, entries: Iterable[Entry], *, overwrite: bool = False) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not a file. Name a file for the backup.")
    try:
        handle, draft = tempfile.mkstemp(".part", f".{path.name}.", path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as lines:
                    lines.writelines(_lines(entries))
                file.flush()
                os.fsync(handle)
            if not overwrite:
                check_free(path)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"{path} cannot be written: {error.strerror}.") from error


def check_backup(path: Path) -> str:
    """Read the file to its end, and return the name that tells it from every other backup."""
    for _ in read_backup(path):
        pass
    with _reading(path) as lines:
        return _header(path, lines).name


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
    yield _line(_Header(_SIGN, FORMAT, uuid4().hex))
    count = 0
    for entry in entries:
        count += 1
        yield _line(entry)
    yield _line(_End(count))


def _line(record: object) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def _header(path: Path, lines: gzip.GzipFile) -> _Header:
    try:
        header = msgspec.json.decode(lines.readline(_LONGEST_HEADER), type=_Header)
    except (gzip.BadGzipFile, msgspec.DecodeError, UnicodeDecodeError):
        header = None
    if header is None or header.content != _SIGN:
        raise BackupError(f"{path} is not a file that newsloom backup wrote.")
    if header.format > FORMAT:
        raise BackupError(
            f"{path} has format {header.format}, from a newer Newsloom. Upgrade to restore it."
        )
    return header


@contextmanager
def _reading(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.GzipFile(path) as lines:
            yield lines
    except (EOFError, gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise BackupError(f"{path} is damaged or cut short. Use another backup.") from error
    except OSError as error:
        raise BackupError(f"{path} cannot be read: {error.strerror}.") from error
