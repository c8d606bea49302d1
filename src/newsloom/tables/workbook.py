"""One sheet of an Excel workbook."""

import io
import warnings
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any
from zipfile import ZipFile

from newsloom.tables.files import TableFile
from newsloom.tables.flat_records import Records
from newsloom.tables.guarding import NULL_SPELLINGS
from newsloom.tables.header import find_header, header_names
from newsloom.tables.limits import HEADER_SEARCH_ROWS, MAX_SHEET_ROWS, MAX_UNSTREAMED_BYTES, is_bomb
from newsloom.tables.refusals import TableError


def read_workbook(file: TableFile, known: Collection[str], sheet_name: str | None) -> Records:
    content = file.whole()
    try:
        book = _open(file, content)
        heights = {sheet.title: sheet.max_row or MAX_SHEET_ROWS for sheet in book.worksheets}
        sheet = _choose_sheet(file, book, known, sheet_name)
        top = _top(sheet)
        index = find_header(top, known)[1]
        names = header_names(top[index]) if top else []
        if not names:
            return
        rows = _rows(sheet, min_row=index + 2, max_col=len(names))
        for line, row in enumerate(rows, index + 2):
            file.progress = min(line / heights[sheet.title], 1.0)
            if any(cell is not None and str(cell).strip() for cell in row):
                yield line, dict(zip(names, map(_value, row), strict=False))
    except TableError:
        raise
    # A damaged workbook fails in zip, XML or any of openpyxl's converters, with no common class.
    except Exception as error:
        raise TableError(
            f"{file.name} is not a whole .xlsx workbook ({error}). Save it again as .xlsx or CSV, "
            "or unpack it if it is a zip archive."
        ) from error


def _open(file: TableFile, content: bytes) -> Any:
    from openpyxl import load_workbook

    # zipfile stops at each member's stated size, so the sum cannot be a lie.
    unpacked = sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist())
    if unpacked > MAX_UNSTREAMED_BYTES:
        raise file.too_large()
    if is_bomb(len(content), unpacked):
        raise file.too_packed()
    with warnings.catch_warnings(action="ignore"):
        return load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)


def _choose_sheet(file: TableFile, book: Any, known: Collection[str], name: str | None) -> Any:
    """The named sheet, or the only one that holds a table: notes and pivots are passed over."""
    if name:
        sheets = [s for s in book.worksheets if s.title.strip().lower() == name.strip().lower()]
    else:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        scores = [find_header(_top(sheet), known)[0].known_names for sheet in visible]
        enough = min(max(scores, default=0), 2)
        sheets = [sheet for sheet, score in zip(visible, scores, strict=True) if score >= enough]
        sheets = sheets if enough else sheets[:1]
    if len(sheets) != 1:
        problem = "several sheets with a table" if sheets else f"no sheet {name!r}"
        titles = ", ".join(sheet.title for sheet in sheets or book.worksheets)
        raise TableError(f"{file.name} has {problem} (found: {titles}). Pass --sheet NAME.")
    return sheets[0]


def _top(sheet: Any) -> list[Sequence[object]]:
    return list(islice(_rows(sheet), HEADER_SEARCH_ROWS))


def _rows(sheet: Any, **bounds: int) -> Iterator[Sequence[object]]:
    # Some programs state a wrong size, at which openpyxl would stop reading.
    sheet.reset_dimensions()
    return islice(sheet.iter_rows(values_only=True, **bounds), MAX_SHEET_ROWS)


def _value(cell: object) -> object:
    if isinstance(cell, str):
        return None if cell in NULL_SPELLINGS else cell.replace("_x000D_", "\r")
    return cell
