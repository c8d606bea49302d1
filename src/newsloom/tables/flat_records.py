"""What every format's reader gives: numbered records whose keys are column names."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from newsloom.tables.columns import column_name
from newsloom.tables.limits import MAX_NESTING
from newsloom.tables.refusals import Refusal

Record: TypeAlias = dict[str, object]
Records: TypeAlias = Iterator[tuple[int, Record] | Refusal]


def flatten(row: Record) -> Record:
    """Gives each value of a nested object a column: `source.name` becomes `source_name`."""
    if dict in map(type, row.values()):
        return _flatten(row, "", 1)
    names = _renamed(*row)
    return row if names is None else dict(zip(names, row.values(), strict=True))


@lru_cache(maxsize=64)
def _renamed(*keys: str) -> tuple[str, ...] | None:
    """The keys' column names, unless they are the same. A file's rows have few sets of keys."""
    names = tuple(map(column_name, keys))
    return None if names == keys else names


def _flatten(nested: Record, prefix: str, depth: int) -> Record:
    if depth > MAX_NESTING:
        raise RecursionError
    record: Record = {}
    for key, value in nested.items():
        if type(value) is dict:
            for name, cell in _flatten(value, f"{prefix}{key}.", depth + 1).items():
                record.setdefault(name, cell)
        else:
            record[column_name(prefix + key)] = value
    return record
