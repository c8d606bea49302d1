"""JSON Lines, and JSON documents that are an array of rows or wrap one."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from newsloom.tables.files import TableFile
from newsloom.tables.flat_records import Record, Records, flatten
from newsloom.tables.limits import MAX_NESTING
from newsloom.tables.refusals import Refusal, TableError

_decode_quickly = msgspec.json.Decoder().decode
# The standard decoder also takes what Python programs write and strict ones refuse: NaN, lone
# surrogates, raw control characters and integers of any length.
_decode = json.JSONDecoder(strict=False).raw_decode
_BLANK = " \t\n\0\ufeff"
_NOT_BLANK = re.compile(f"[^{_BLANK}]")
_OPENING = re.compile(rf'[{_BLANK}]*(\{{\s*["}}]|\[\s*[\]{{])')
_LINE_SUFFIXES = (".jsonl", ".ndjson")
_TOO_DEEP = f"objects are nested more than {MAX_NESTING} deep"


def is_json(file: TableFile) -> bool:
    opening = _OPENING.match("".join(file.first_lines(10)))
    return bool(opening) or file.suffix in (".json", *_LINE_SUFFIXES)


def read_json(file: TableFile) -> Records:
    top = [text for line in file.first_lines(10) if (text := line.strip(_BLANK))]
    first, second, *_ = *top, "", ""
    opens_document = first.startswith("[") or first.endswith(("{", "["))
    by_line = second.startswith("{") or file.suffix in _LINE_SUFFIXES
    return _read_lines(file) if by_line and not opens_document else _read_document(file)


def _read_lines(file: TableFile) -> Records:
    for number, line in enumerate(file.lines(keep_bad_bytes=True), 1):
        try:
            value = _decode_quickly(line)
        except (ValueError, RecursionError, msgspec.DecodeError):
            if text := line.strip(_BLANK):
                yield _read_unusual_line(file, number, text)
        else:
            yield _record(file, number, value)


def _read_unusual_line(file: TableFile, number: int, text: str) -> tuple[int, Record] | Refusal:
    if reason := file.bad_bytes_in(text):
        return Refusal(file.name, number, reason)
    try:
        value, end = _decode(text)
        if text[end:] not in ("", ","):
            raise json.JSONDecodeError("Extra data", text, end)
    except (ValueError, RecursionError) as error:
        return Refusal(file.name, number, _reason(error))
    return _record(file, number, value)


def _read_document(file: TableFile) -> Records:
    text = file.whole_text()
    line, counted = 1, 0
    try:
        for start, value in _Document(text).rows():
            line += text.count("\n", counted, start)
            counted, file.progress = start, start / len(text)
            yield _record(file, line, value)
    except (ValueError, RecursionError) as error:
        raise TableError(
            f"{file.name}:{getattr(error, 'lineno', line)}: {_reason(error)}. "
            "The file is cut short or damaged; mend it or export it again."
        ) from error


class _Document:
    """Walks a document's outer arrays and objects, since the decoder tells no value's position."""

    def __init__(self, text: str, position: int = 0) -> None:
        self._text = text
        self._move_to(position)

    def rows(self) -> Iterator[tuple[int, object]]:
        while self._position < len(self._text):
            yield from self._rows_of_value()

    def _rows_of_value(self) -> Iterator[tuple[int, object]]:
        start = self._position
        if self._take("["):
            yield from ((position, value) for _, position, value in self._members("]"))
            return
        self._expect("{")
        members = list(self._members("}"))
        row = {key: value for key, _, value in members}
        if _is_by_column(row):
            for index in next(iter(row.values())):
                yield start, {name: cells.get(index) for name, cells in row.items()}
            return
        count, array = max(((_row_count(value), at) for _, at, value in members), default=(0, 0))
        # An object with a text of its own is a row, though it may list its entities or replies.
        if count == 0 or isinstance(row.get("text"), str):
            yield start, row
        else:
            yield from _Document(self._text, array)._rows_of_value()

    def _members(self, closer: str) -> Iterator[tuple[str, int, Any]]:
        """Each key, position and value up to `closer`. A comma may follow the last."""
        while not self._take(closer):
            key = ""
            if closer == "}":
                key = str(self._value())
                self._expect(":")
            yield key, self._position, self._value()
            if not self._text.startswith(closer, self._position):
                self._expect(",")

    def _value(self) -> object:
        value, end = _decode(self._text, self._position)
        self._move_to(end)
        return value

    def _take(self, mark: str) -> bool:
        if found := self._text.startswith(mark, self._position):
            self._move_to(self._position + 1)
        return found

    def _expect(self, mark: str) -> None:
        if not self._take(mark):
            raise json.JSONDecodeError(f"Expecting {mark!r}", self._text, self._position)

    def _move_to(self, position: int) -> None:
        token = _NOT_BLANK.search(self._text, position)
        self._position = token.start() if token else len(self._text)


def _is_by_column(document: Mapping[str, object]) -> bool:
    """What pandas writes unless told otherwise: `{"text": {"0": "Late", "1": "Early"}}`."""
    return bool(document) and all(
        isinstance(cells, dict) and cells and all(map(str.isdigit, cells))
        for cells in document.values()
    )


def _row_count(value: object, depth: int = 2) -> int:
    """The length of the longest array of objects in `value`, which is a member of an object."""
    if isinstance(value, dict):
        if depth > MAX_NESTING:
            raise RecursionError
        return max((_row_count(member, depth + 1) for member in value.values()), default=0)
    return len(value) if isinstance(value, list) and value and isinstance(value[0], dict) else 0


def _record(file: TableFile, line: int, value: object) -> tuple[int, Record] | Refusal:
    if not isinstance(value, dict):
        return Refusal(file.name, line, "the row is not a JSON object")
    try:
        return line, flatten(value)
    except RecursionError:
        return Refusal(file.name, line, _TOO_DEEP)


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    return _TOO_DEEP if isinstance(error, RecursionError) else "a number is too long"
