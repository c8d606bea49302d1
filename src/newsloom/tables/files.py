"""A file on disk as bytes or lines of text, unpacked and decoded, with how far it has been read."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import dropwhile, islice
from pathlib import Path
from typing import IO, Any, AnyStr

from newsloom.tables.limits import (
    BYTES_AT_ANY_RATIO,
    MAX_COLUMNS,
    MAX_PACKING_RATIO,
    MAX_ROW_CHARACTERS,
    MAX_UNSTREAMED_BYTES,
    is_bomb,
)
from newsloom.tables.options import ReadOptions
from newsloom.tables.refusals import TableError, excerpt

_BLOCK = 1 << 16
_PLAIN_ASCII = re.compile(rb"[\t-~]*")
_BEYOND_ASCII = re.compile(r"\w{0,20}[^\0-\x7f]\S{0,20}")
_KEPT_BYTE = re.compile(r"[\udc80-\udcff]")


class TableFile:
    """Each method reads from the start. `progress` is the share that the latest one has read."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options = path, options
        self.name = path.name.encode(errors="replace").decode()
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        self.encoding = options.encoding
        self.progress = 0.0

    def head(self) -> bytes:
        with self._bytes() as stream:
            return stream.read(_BLOCK)

    def check_packing(self) -> None:
        """Refuses a bomb at once, where reading its rows would get to the limit only in minutes."""
        with self._bytes() as stream:
            for _ in range(BYTES_AT_ANY_RATIO // _BLOCK + 1):
                stream.read(_BLOCK)

    def whole(self) -> bytes:
        with self._bytes() as stream:
            return self._bounded(stream)

    def seekable(self) -> IO[bytes]:
        """The content for a reader that jumps about in it, which gzip does not allow."""
        with self.path.open("rb") as raw:
            packed = _is_gzip(raw)
        return io.BytesIO(self.whole()) if packed else self.path.open("rb")

    def whole_text(self) -> str:
        with self._text("strict") as stream:
            return self._bounded(stream)

    def first_lines(self, count: int) -> list[str]:
        with self._text("replace") as stream:
            return io.StringIO(stream.read(16 * _BLOCK)).readlines()[:count]

    def lines(self, *, keep_bad_bytes: bool = False) -> Iterator[str]:
        """Bytes that are not of the encoding are an error, or are kept for `bad_bytes_in`."""
        with self._text("surrogateescape" if keep_bad_bytes else "strict") as stream:
            for number, line in enumerate(
                iter(partial(stream.readline, MAX_ROW_CHARACTERS + 1), ""), 1
            ):
                if len(line) > MAX_ROW_CHARACTERS and not line.endswith("\n"):
                    raise TableError(
                        f"{self.name}:{number}: the line is longer than the limit of "
                        f"{MAX_ROW_CHARACTERS:,} characters. Remove it, or check that the file "
                        "has one row a line."
                    )
                yield line

    def bad_bytes_in(self, text: str) -> str | None:
        """Why a row is refused, if its lines have bytes that are not of the encoding."""
        if text.isascii() or not (bad := _KEPT_BYTE.search(text)):
            return None
        return f"the row {self._not_text_after(text[: bad.start()])}"

    def _bounded(self, stream: IO[AnyStr]) -> AnyStr:
        # The size on disk is checked first, so that a huge file is refused unread.
        if self.path.stat().st_size <= MAX_UNSTREAMED_BYTES:
            content = stream.read(MAX_UNSTREAMED_BYTES + 1)
            if len(content) <= MAX_UNSTREAMED_BYTES:
                return content
        raise self.too_large()

    def too_large(self) -> TableError:
        return TableError(
            f"{self.name} holds more than {MAX_UNSTREAMED_BYTES // 10**6} MB, the limit for its "
            "format. Save it as JSON Lines or CSV, which have none."
        )

    def too_wide(self) -> TableError:
        return TableError(
            f"{self.name} has more than the limit of {MAX_COLUMNS:,} columns. "
            "Check that it has one item a row."
        )

    def too_packed(self) -> TableError:
        return TableError(
            f"{self.name} unpacks to over {MAX_PACKING_RATIO} times its size. "
            "If it is a real table, save it as plain JSON Lines or CSV."
        )

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        try:
            if self.path.exists() and not self.path.is_file():
                raise TableError(f"{self.path} is a folder or a pipe. Name a file.")
            with self.path.open("rb") as raw:
                yield io.BufferedReader(_Unpacked(self, raw), _BLOCK)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise TableError(
                f"{self.name} is cut short or damaged ({error}). Copy or download it again."
            ) from error
        except OSError as error:
            raise TableError(f"{self.path} cannot be read: {error.strerror}.") from error

    @contextmanager
    def _text(self, errors: str) -> Iterator[IO[str]]:
        self.encoding = self.encoding or self._detect_encoding()
        with self._bytes() as stream:
            try:
                text = io.TextIOWrapper(stream, self.encoding, errors)
            except (LookupError, ValueError) as error:
                raise TableError(
                    f"There is no encoding {self.encoding!r}. Pass one such as --encoding cp1252."
                ) from error
            try:
                yield text
            except UnicodeError as error:
                read = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
                before = read.decode(self.encoding, "ignore")
                raise TableError(f"{self.name} {self._not_text_after(before)}") from error

    def _not_text_after(self, before: str) -> str:
        place = f" after {excerpt(before[-30:])}" if before else ""
        return (
            f"is not text in {self.encoding}{place}: it is binary, damaged or in another encoding. "
            "Mend it, or name the encoding, as in --encoding cp1252."
        )

    def _detect_encoding(self) -> str:
        from chardet import EncodingEra, detect

        with self._bytes() as stream:
            # An English table can run for thousands of rows before its first accent.
            blocks = dropwhile(_PLAIN_ASCII.fullmatch, iter(partial(stream.read, _BLOCK), b""))
            start = b"".join(islice(blocks, 2))
        # ISO 8859 and the DOS pages are left out, since Windows files are often mistaken for them.
        era = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_MAC
        encoding = detect(start, encoding_era=era, prefer_superset=False)["encoding"]
        if encoding is None or encoding == "ascii":
            return "utf-8"
        # A code page is only ever a guess, so the user is shown what it makes of the text.
        if not encoding.lower().startswith("utf"):
            example = _BEYOND_ASCII.search(start.decode(encoding, "ignore"))
            gives = f", which gives {excerpt(example[0])}" if example else ""
            self.options.on_guess(
                f"{self.name} is not valid UTF-8, and is read as {encoding}{gives}. If that is "
                "wrong, name the encoding, as in --encoding utf-8 if only a few bytes are damaged."
            )
        return encoding


def _is_gzip(raw: io.BufferedReader) -> bool:
    return raw.peek(2).startswith(b"\x1f\x8b")


class _Unpacked(io.RawIOBase):
    """The content of a plain or gzipped file, which reports progress and stops at a bomb."""

    def __init__(self, file: TableFile, raw: io.BufferedReader) -> None:
        self._file, self._raw = file, raw
        self._size = file.path.stat().st_size
        self._content = gzip.GzipFile(fileobj=raw) if _is_gzip(raw) else raw

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._content.readinto(memoryview(buffer)[:_BLOCK])
        packed = self._raw.tell()
        if is_bomb(packed, self._content.tell()):
            raise self._file.too_packed()
        self._file.progress = min(packed / max(self._size, 1), 1.0)
        return count
