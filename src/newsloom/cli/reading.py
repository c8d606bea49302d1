"""Reading a table before the user's eyes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol, TypeVar

from newsloom.cli.terminal import progress_bars, tell
from newsloom.errors import NewsloomError

Entry = TypeVar("Entry", covariant=True)

_ROWS_PER_UPDATE = 500


class _Table(Protocol[Entry]):
    @property
    def progress(self) -> float: ...

    def __iter__(self) -> Iterator[Entry]: ...


def read_with_progress(table: _Table[Entry], file: Path) -> Iterator[Entry]:
    """Each refusal is reported as it is met. A file that has nothing else is an error."""
    from newsloom.tables import Refusal

    rows = refused = 0
    with progress_bars() as bars:
        bar = bars.add_task(f"Reading {file.name}", total=1)
        for rows, row in enumerate(table, start=1):
            if isinstance(row, Refusal):
                refused += 1
                tell(str(row))
            if rows % _ROWS_PER_UPDATE == 0:
                bars.update(bar, completed=table.progress)
            yield row
    if refused and refused == rows:
        raise NewsloomError(f"No row of {file.name} can be used, for the reasons above.")
