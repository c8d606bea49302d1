"""Frames and lists go through the one table reader as a file, so its rules hold for them too."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import numpy as np

from newsloom.records import Kind
from newsloom.tables import TableError
from newsloom.tables.cells import as_text

# A path, a pandas or Polars frame, or rows that are dicts or strings.
Input: TypeAlias = str | PathLike[str] | Iterable[Any]

_FILE_NAME = "python-rows.jsonl"
_LONGEST_HEADLINE = 200
# How pandas and NumPy spell a missing value.
_MISSING = ("<NA>", "NaT", "nan")
_TAKEN = "Give a file's path, a pandas or Polars DataFrame, or a list of dicts or of strings."


@contextmanager
def as_file(table: Input, kind: Kind) -> Iterator[Path]:
    if isinstance(table, str | PathLike):
        yield Path(table).expanduser()
        return
    with TemporaryDirectory() as folder:
        path = Path(folder) / _FILE_NAME
        with path.open("w", encoding="utf-8") as file:
            for number, row in enumerate(_rows(table)):
                print(json.dumps(_record(row, number, kind), default=_cell), file=file)
        yield path


def in_python_terms(message: str) -> str:
    """The reader's message, with arguments for command-line options and rows counted from 0."""
    message = re.sub(rf"{_FILE_NAME}:(\d+)", lambda found: f"row {int(found[1]) - 1}", message)
    message = re.sub(r"--column (\w+)=(\w*)", r'columns={"\1": "\2"}', message)
    message = re.sub(r"--(encoding|sheet|timezone) ([\w/-]+)", r'\1="\2"', message)
    message = re.sub(r"--date-order (\w+)", r'date_order="\1"', message)
    return message.replace(_FILE_NAME, "the table")


def _rows(table: Any) -> Iterable[object]:
    if len(getattr(table, "shape", ())) == 2 and hasattr(table, "columns"):
        names = list(table.columns)
        if len(set(names)) < len(names):
            raise TableError("The frame has two columns of one name. Drop or rename one.")
        columns = [table[name].to_list() for name in names]
        return (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))
    if isinstance(table, Mapping | bytes) or not isinstance(table, Iterable):
        raise TableError(f"This {type(table).__name__} is not a table. {_TAKEN}")
    return table


def _record(row: object, number: int, kind: Kind) -> dict[str, object]:
    if isinstance(row, Mapping):
        return {str(name): cell for name, cell in row.items()}
    if row is None or (not isinstance(row, str) and str(row) in _MISSING):
        row = ""
    if not isinstance(row, str):
        raise TableError(f"Row {number} is of the type {type(row).__name__}. {_TAKEN}")
    is_headline = kind == "article" and len(row) <= _LONGEST_HEADLINE and "\n" not in row.strip()
    return {"id": number, "title" if is_headline else "text": row}


def _cell(value: object) -> object:
    """For what JSON has no type for, such as a date."""
    if isinstance(value, np.ndarray | set):
        return list(value)
    return None if str(value) in _MISSING else as_text(value)
