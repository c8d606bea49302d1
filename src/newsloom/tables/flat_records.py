"""What every format's reader gives: numbered records whose keys are column names."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from newsloom.tables.columns import column_name
from newsloom.tables.limits import MAX_NESTING
from newsloom.tables.refusals import Refusal

Record: TypeAlias = dict[str, object]
Records: TypeAlias = Iterator[tuple[int, Record] | Refusal]


def flatten(nested: Mapping[str, object], prefix: str = "", depth: int = 1) -> Record:
    """Gives each value of a nested object a column: `source.name` becomes `source_name`."""
    if depth > MAX_NESTING:
        raise RecursionError
    record: Record = {}
    for key, value in nested.items():
        if type(value) is dict:
            for name, cell in flatten(value, f"{prefix}{key}.", depth + 1).items():
                record.setdefault(name, cell)
        else:
            record[column_name(prefix + key)] = value
    return record
