"""Rows out as an Excel workbook, in which ids and texts stay text and dates are dates."""

import logging
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import closing
from typing import IO, Any

from newsloom.dates import parse_moment
from newsloom.tables.limits import MAX_SHEET_ROWS
from newsloom.tables.refusals import TableError
from newsloom.tables.writing import flat_cell

_LONGEST_CELL = 32_767
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FIRST_YEAR = 1900
_TIME_FORMAT = 'yyyy-mm-dd hh:mm:ss "UTC"'
# A date that does not fit its column is shown as ####.
_DATE_WIDTH, _OTHER_WIDTH = 24, 16

_log = logging.getLogger(__name__)


def write_workbook(
    rows: Iterable[Mapping[str, object]],
    stream: IO[bytes],
    columns: Sequence[str],
    dates: Collection[str],
) -> int:
    """Writes `columns` of each row, and counts the rows. Those in `dates` hold ISO 8601."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    count = cut = 0
    with closing(book.create_sheet()) as sheet:
        sheet.freeze_panes = "A2"
        for number, column in enumerate(columns, start=1):
            width = _DATE_WIDTH if column in dates else _OTHER_WIDTH
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.append([_cell(sheet, column, is_date=False) for column in columns])
        for count, row in enumerate(rows, start=1):
            if count >= MAX_SHEET_ROWS:
                raise TableError(
                    f"A sheet holds {MAX_SHEET_ROWS:,} rows at most. Export fewer, or write CSV."
                )
            values = {column: flat_cell(row.get(column)) for column in columns}
            cut += sum(type(each) is str and _fitted(each) != each for each in values.values())
            sheet.append([_cell(sheet, values[name], is_date=name in dates) for name in columns])
    book.save(stream)
    if cut:
        _log.warning(
            "Cells cut to Excel's limit of 32,767 characters: %d. CSV and JSON Lines keep all.", cut
        )
    return count


def _cell(sheet: Any, value: object, *, is_date: bool) -> object:
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return value
    moment = parse_moment(value) if is_date else None
    if moment and moment.precision not in ("year", "month") and moment.at.year >= _FIRST_YEAR:
        if moment.precision == "day":
            return moment.at.date()
        cell = WriteOnlyCell(sheet, moment.at.replace(tzinfo=None))
        cell.number_format = _TIME_FORMAT
        return cell
    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub(" ", _fitted(value)))
    # openpyxl takes text that starts with = for a formula.
    cell.data_type = "s"
    return cell


def _fitted(text: str) -> str:
    """Excel counts in UTF-16, where an emoji is two characters."""
    if 2 * len(text) <= _LONGEST_CELL:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * _LONGEST_CELL].decode("utf-16-le", "ignore")
