"""CSV and its kin, read so that one broken quote costs one row and never swallows the next."""

import csv
from collections import deque
from collections.abc import Collection, Iterator
from itertools import islice

from newsloom.tables.files import TableFile
from newsloom.tables.flat_records import Records
from newsloom.tables.guarding import unguard
from newsloom.tables.header import Likeness, find_header, header_names
from newsloom.tables.limits import HEADER_SEARCH_ROWS, MAX_COLUMNS, MAX_ROW_CHARACTERS
from newsloom.tables.refusals import Refusal, TableError

_DELIMITERS = ",;\t|"
# Lines after a broken quote are read again. The bound keeps that from growing quadratically.
_MAX_REREAD_LINES = 1000


def read_delimited(file: TableFile, known: Collection[str]) -> Records:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    top = file.first_lines(HEADER_SEARCH_ROWS)
    headers = {delimiter: _locate_header(top, delimiter, known) for delimiter in _DELIMITERS}
    delimiter = max(headers, key=lambda candidate: headers[candidate][0])
    rows = _Rows(file, delimiter, skip=headers[delimiter][1])
    if (header := rows.header()) is None:
        return
    if reason := file.bad_bytes_in(rows.raw()):
        raise TableError(f"{file.name} has no header that can be read: {reason}")
    if len(header) > MAX_COLUMNS:
        raise file.too_wide()
    names = header_names(header)
    if not (width := len(names)):
        return
    span, later_headings = len(header), header[1:]
    for row in rows.below(span):
        if isinstance(row, Refusal):
            yield row
            continue
        line, cells = row
        if reason := file.bad_bytes_in(rows.raw()):
            yield Refusal(file.name, line, reason)
            continue
        # Files that were joined end to end repeat their header.
        repeats_header = cells[1:] == later_headings and width > 1 and header_names(cells) == names
        if repeats_header or not any(map(str.strip, cells)):
            continue
        if span == 1:
            cells = [cells[0] if len(cells) == 1 else rows.raw().strip()]
        if len(cells) != span and (len(cells) < width or "".join(cells[span:]).strip()):
            cause = "is cut short" if len(cells) < width else f"has an unquoted {delimiter!r}"
            found = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
            reason = f"{found} where the header has {width}: the row {cause}"
            yield Refusal(file.name, line, reason)
        else:
            yield line, dict(zip(names, unguard(cells), strict=False))


def _locate_header(top: list[str], delimiter: str, known: Collection[str]) -> tuple[Likeness, int]:
    """The likeliest header if this is the delimiter, and the number of lines above it."""
    reader = csv.reader(top, delimiter=delimiter, skipinitialspace=True)
    rows = [(row[:MAX_COLUMNS], reader.line_num) for row in reader]
    likeness, index = find_header([row for row, _ in rows], known)
    return likeness, rows[index - 1][1] if index else 0


class _Rows:
    """Python's strict CSV reader, fed so that the lines of a failed row can be taken back."""

    def __init__(self, file: TableFile, delimiter: str, skip: int) -> None:
        self._file, self._delimiter = file, delimiter
        self._unread = islice(file.lines(keep_bad_bytes=True), skip, None)
        self._returned: deque[str] = deque()
        self._taken: list[str] = []
        self._line = skip + 1
        self._reader = self._new_reader()

    def header(self) -> list[str] | None:
        try:
            return next(self._reader, None)
        except csv.Error as error:
            raise self._unclosed_quote() from error

    def raw(self) -> str:
        return "".join(self._taken)

    def below(self, width: int) -> Iterator[tuple[int, list[str]] | Refusal]:
        while True:
            self._line += len(self._taken)
            self._taken.clear()
            try:
                cells = next(self._reader)
            except StopIteration:
                return
            except csv.Error:
                yield self._recover(width)
            else:
                swallowed = len(self._taken) > 1 and self._each_line_is_a_row(width)
                yield self._recover(width) if swallowed else (self._line, cells)

    def _each_line_is_a_row(self, width: int) -> bool:
        """Two stray quotes make a valid cell of the rows between them, whose shape still shows."""
        # Prose has commas, so it takes more of them than of tabs to rule out chance.
        telling = width > 1 if self._delimiter == "\t" else min(width, len(self._taken)) > 2
        return telling and all(line.count(self._delimiter) == width - 1 for line in self._taken)

    def _recover(self, width: int) -> tuple[int, list[str]] | Refusal:
        if len(self._taken) > _MAX_REREAD_LINES or len(self.raw()) > MAX_ROW_CHARACTERS:
            raise self._unclosed_quote()
        first, *rest = self._taken
        self._returned.extendleft(reversed(rest))
        del self._taken[1:]
        self._reader = self._new_reader()
        # Quotes are plain text in much TSV, and in `"Never," she said` typed into any table.
        cells = first.removesuffix("\n").split(self._delimiter)
        paired = all(cell.count('"') % 2 == 0 for cell in cells)
        if len(cells) == width and (paired or (self._delimiter == "\t" and first.endswith("\n"))):
            return self._line, cells
        return Refusal(self._file.name, self._line, "a quote is not closed, or not doubled")

    def _unclosed_quote(self) -> TableError:
        return TableError(
            f"{self._file.name}:{self._line}: a quote opens here and is not closed. "
            'Close it, or write it as "" inside a quoted cell.'
        )

    def _new_reader(self) -> Iterator[list[str]]:
        return csv.reader(
            self._take(), delimiter=self._delimiter, skipinitialspace=True, strict=True
        )

    def _take(self) -> Iterator[str]:
        """Lines are returned only between two readers."""
        while self._returned:
            self._taken.append(line := self._returned.popleft())
            yield line
        for line in self._unread:
            self._taken.append(line)
            yield line
