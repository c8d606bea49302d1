"""Rows out, as JSON Lines for programs or as CSV that a spreadsheet opens safely."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import date
from typing import IO, Any, Literal, TypeAlias

from newsloom.records import Moment
from newsloom.tables.guarding import guard

TableFormat: TypeAlias = Literal["jsonl", "csv"]


def write_table(
    rows: Iterable[Mapping[str, object]],
    stream: IO[str] | IO[bytes],
    format: TableFormat,
    columns: Sequence[str],
) -> int:
    """Writes `columns` of each row in UTF-8, whatever the locale, and returns the count of rows."""
    output = _Utf8Output(stream)
    count = 0
    if format == "csv":
        # Without a byte-order mark, Excel reads UTF-8 in the local code page.
        output.write("\ufeff")
        writer = csv.writer(output)
        writer.writerow(map(guard, columns))
    for row in rows:
        if format == "csv":
            writer.writerow([_csv_cell(row.get(column)) for column in columns])
        else:
            output.write(_to_json({column: row.get(column) for column in columns}) + "\n")
        count += 1
    return count


class _Utf8Output:
    """Writes beneath a text stream, whose own encoding and line ends depend on the system."""

    def __init__(self, stream: Any) -> None:
        stream.flush()
        self._target = getattr(stream, "buffer", stream)
        self._takes_text = isinstance(self._target, io.TextIOBase)

    def write(self, text: str) -> None:
        self._target.write(text if self._takes_text else text.encode(errors="replace"))


def flat_cell(value: object) -> str | float | bool | None:
    """The value as one cell: a list of words is joined, and anything else nested is JSON."""
    match value:
        case None | str() | int() | float():
            return value
        case date() | Moment():
            return value.isoformat()
        case list() | tuple() if all(isinstance(part, str) and ";" not in part for part in value):
            return "; ".join(value) or None
    return _to_json(value) if value else None


def _csv_cell(value: object) -> object:
    if value is None:
        return None
    if isinstance(value, bool):
        return "true" if value else "false"
    cell = flat_cell(value)
    return guard(cell) if isinstance(cell, str) else cell


def _plain(value: object) -> object:
    if isinstance(value, date | Moment):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    raise TypeError(f"{type(value).__name__} cannot be written to a table")


_encode = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def _to_json(value: object) -> str:
    # Python's splitlines and some editors end a line at these, though JSON does not.
    text = _encode(value)
    return text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085")
