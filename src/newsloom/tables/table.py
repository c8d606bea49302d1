"""Any table as a stream of rows with the fields that a command asks for."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path

from newsloom.tables.cells import as_text
from newsloom.tables.columns import ANY, Aliases, column_name, match_columns, match_key, spellings
from newsloom.tables.files import TableFile
from newsloom.tables.flat_records import Record, Records
from newsloom.tables.formats import read_records
from newsloom.tables.limits import MAX_COLUMNS
from newsloom.tables.options import DEFAULT_OPTIONS, ReadOptions
from newsloom.tables.refusals import Refusal, TableError, excerpt

# JSON has no header, so its columns are taken from this many rows before reading starts.
_SAMPLE_ROWS = 1000
_LISTED_COLUMNS = 20


@dataclass(slots=True)
class Row:
    """`row[field]` is the field's clean text, or None; `row.raw(field)` is the cell untouched."""

    line: int
    record: Record
    columns: Mapping[str, str]

    def __getitem__(self, field: str) -> str | None:
        return as_text(self.raw(field))

    def raw(self, field: str) -> object:
        return self.record.get(self.columns.get(field, ""))


class Table:
    """A file's rows, read anew by each iteration. `progress` runs from 0 to 1 as they are."""

    def __init__(self, path: Path, fields: Sequence[str], options: ReadOptions) -> None:
        self._file = TableFile(path, options)
        self._file.check_packing()
        self._options = options
        self.name = self._file.name
        names = [name for field in {*ANY, *fields} for name in spellings(field, ANY)]
        names += map(column_name, options.columns.values())
        self._known = set(map(match_key, names)) - {""}
        self.names = self._sample_names()
        self._fields: Sequence[str] = ()
        self._aliases = ANY
        self.columns: Mapping[str, str] = {}

    @property
    def progress(self) -> float:
        return self._file.progress

    def select(self, fields: Sequence[str], aliases: Aliases) -> None:
        """Settles the column of each of `fields`, in `columns`."""
        self._fields, self._aliases = fields, aliases
        self.columns = self._match(self.names)
        for field, heading in self._options.columns.items():
            if field not in fields:
                raise TableError(
                    f"--column {field}={heading} names no field that is read here. "
                    f"The fields are {', '.join(fields)}."
                )
            if heading and field not in self.columns:
                raise self._missing(excerpt(heading), field)

    def require(self, *any_of: str) -> None:
        if not any(field in self.columns for field in any_of):
            raise self._missing(" or ".join(any_of), any_of[-1])

    def __iter__(self) -> Iterator[Row | Refusal]:
        return self._rows(self._file)

    def look_ahead(self) -> Iterator[Row | Refusal]:
        """A second pass, which leaves `progress` alone."""
        return self._rows(copy(self._file))

    def _rows(self, file: TableFile) -> Iterator[Row | Refusal]:
        names, columns = set(self.names), self.columns
        for entry in self._records(file):
            if isinstance(entry, Refusal):
                yield entry
                continue
            line, record = entry
            if not names.issuperset(record):
                # A key that JSON shows late may fill a field, but takes none from another column.
                names.update(record if len(names) < MAX_COLUMNS else ())
                columns = {**self._match(list(record)), **columns}
            yield Row(line, record, columns)
        file.progress = 1.0

    def _records(self, file: TableFile) -> Records:
        return read_records(file, self._known, self._options.sheet)

    def _match(self, names: Sequence[str]) -> dict[str, str]:
        return match_columns(self._fields, names, self._aliases, self._options.columns)

    def _sample_names(self) -> list[str]:
        names: dict[str, None] = {}
        filled: set[str] = set()
        refusal = None
        for entry in islice(self._records(self._file), _SAMPLE_ROWS):
            if isinstance(entry, Refusal):
                refusal = refusal or entry
                continue
            names |= dict.fromkeys(entry[1])
            filled.update(name for name, cell in entry[1].items() if cell is not None)
            if len(entry[1]) > MAX_COLUMNS:
                raise self._file.too_wide()
        self._file.progress = 0.0
        if names:
            # A null `user` beside `user_name` is an absent object, not a column of its own.
            parents = {name.partition("_")[0] for name in names if "_" in name}
            return [name for name in names if name in filled or name not in parents]
        if refusal:
            raise TableError(f"{refusal}. No row of {self.name} can be read.")
        raise TableError(f"{self.name} has no rows. Check the export that made it.")

    def _missing(self, what: str, field: str) -> TableError:
        found = ", ".join(excerpt(name)[1:-1] for name in self.names[:_LISTED_COLUMNS])
        more = ", …" if len(self.names) > _LISTED_COLUMNS else ""
        unused = [name for name in self.names if name not in self.columns.values()]
        guess = unused[0] if len(unused) == 1 and unused[0].isidentifier() else "NAME"
        return TableError(
            f"{self.name} has no {what} column (found: {found}{more}). "
            f"Pass --column {field}={guess}."
        )


def read_table(
    path: str | PathLike[str],
    fields: Sequence[str],
    *,
    optional: Sequence[str] = (),
    options: ReadOptions = DEFAULT_OPTIONS,
) -> Table:
    """Opens a table that must have a column for each of `fields` and may have the `optional`.

    `TableError` is raised here or, for damage further down the file, while iterating.
    """
    wanted = [*fields, *optional]
    table = Table(Path(path), wanted, options)
    table.select(wanted, ANY)
    for field in fields:
        table.require(field)
    return table
