"""JSON Lines, and JSON documents that are an array of rows or wrap one."""

import json
import re
from typing import Any

from newsloom.tables.files import TableFile
from newsloom.tables.limits import MAX_NESTING
from newsloom.tables.records import Record, Records, flatten
from newsloom.tables.refusals import Refusal, TableError

# The standard decoder takes what Python programs write and strict ones refuse: NaN, lone
# surrogates, raw control characters and integers of any length.
_decode = json.JSONDecoder(strict=False).raw_decode
_BLANK = " \t\n\0\ufeff"
_GAP = re.compile(f"[{_BLANK}]*")
_OPENING = re.compile(rf'[{_BLANK}]*(\{{\s*["}}]|\[\s*[\]{{])')
_LINE_SUFFIXES = (".jsonl", ".ndjson")
_TOO_DEEP = f"objects are nested more than {MAX_NESTING} deep"


def is_json(file: TableFile) -> bool:
    opening = _OPENING.match("".join(file.first_lines(10)))
    return bool(opening) or file.suffix in (".json", *_LINE_SUFFIXES)


def read_json(file: TableFile) -> Records:
    top = [text for line in file.first_lines(10) if (text := line.strip(_BLANK))]
    if top and (top[0].startswith("[") or top[0].endswith(("{", "["))):
        return _read_document(file)
    several_objects = len(top) > 1 and top[1].startswith("{")
    if several_objects or file.suffix in _LINE_SUFFIXES:
        return _read_lines(file)
    return _read_document(file)


def _read_lines(file: TableFile) -> Records:
    for number, line in enumerate(file.lines(), 1):
        if not (text := line.strip(_BLANK)):
            continue
        try:
            value, end = _decode(text)
            if text[end:] not in ("", ","):
                raise json.JSONDecodeError("Extra data", text, end)
        except (ValueError, RecursionError) as error:
            yield Refusal(file.name, number, _reason(error))
        else:
            yield _record(file, number, value)


def _read_document(file: TableFile) -> Records:
    text = file.whole_text()
    line, counted = 1, 0
    try:
        position = _skip(text, 0)
        while position < len(text):
            rows, position = _rows_at(text, position)
            for start, value in rows:
                line += text.count("\n", counted, start)
                counted, file.progress = start, start / len(text)
                yield _record(file, line, value)
            position = _skip(text, position)
    except (ValueError, RecursionError) as error:
        raise TableError(
            f"{file.name}:{getattr(error, 'lineno', line)}: {_reason(error)}. "
            "The file is cut short or damaged; mend it or export it again."
        ) from error


def _rows_at(text: str, start: int) -> tuple[list[tuple[int, Any]], int]:
    """The rows of the value at `start`, each with its position, and where the value ends."""
    if text[start] not in "[{":
        raise json.JSONDecodeError("Expecting an array or an object", text, start)
    members, end = _members(text, start)
    if text[start] == "[":
        return [(position, value) for _, position, value in members], end
    row = {key: value for key, _, value in members}
    size, position = max(((_row_count(value), at) for _, at, value in members), default=(0, 0))
    # An object with a text of its own is a row, though it may hold a list of entities or replies.
    if size == 0 or isinstance(row.get("text"), str):
        return [(start, row)], end
    return _rows_at(text, position)[0], end


def _members(text: str, start: int) -> tuple[list[tuple[Any, int, Any]], int]:
    """An array's or object's keys, positions and values, and its end. A last comma may stay."""
    closer = "]" if text[start] == "[" else "}"
    members, position = [], _skip(text, start + 1)
    while not text.startswith(closer, position):
        key = None
        if closer == "}":
            _past('"', text, position)
            key, position = _decode(text, position)
            position = _past(":", text, _skip(text, position))
        value, end = _decode(text, position)
        members.append((key, position, value))
        position = _skip(text, end)
        if not text.startswith(closer, position):
            position = _past(",", text, position)
    return members, position + 1


def _row_count(value: object) -> int:
    """The length of the longest array of objects in `value`."""
    if isinstance(value, dict):
        return max(map(_row_count, value.values()), default=0)
    return len(value) if isinstance(value, list) and value and isinstance(value[0], dict) else 0


def _past(mark: str, text: str, position: int) -> int:
    if not text.startswith(mark, position):
        raise json.JSONDecodeError(f"Expecting {mark!r}", text, position)
    return _skip(text, position + 1)


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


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
