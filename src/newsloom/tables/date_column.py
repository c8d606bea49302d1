"""A column of dates, whose order of day and month is settled once, from all of its values."""

import re
from datetime import datetime
from functools import cached_property, lru_cache, partial

from newsloom.dates import DateOrder, parse_moment, readings
from newsloom.records import Moment
from newsloom.tables.cells import as_name
from newsloom.tables.options import ReadOptions
from newsloom.tables.refusals import TableError, excerpt
from newsloom.tables.table import Row, Table

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")
_NO_DATE = re.compile(r"0|0000-00-00.*|0001-01-01.*|unknown|n\.d\.", re.IGNORECASE)


class DateColumn:
    def __init__(self, table: Table, options: ReadOptions) -> None:
        self._table = table
        self._order, self._zone = options.date_order, options.zone()
        # Neighbouring rows mostly share their date.
        self._parse = lru_cache(maxsize=1024)(partial(parse_moment, zone=self._zone))
        self._cell_types: set[type] = set()

    def moment(self, row: Row) -> Moment | None:
        """Raises `ValueError` for a bad date, and `TableError` for one that has two meanings."""
        if (text := _date_text(row)) is None:
            return None
        if (cell_type := type(row.raw("published"))) not in self._cell_types:
            self._cell_types.add(cell_type)
            if self._cell_types >= {str, datetime}:
                self._check_not_half_converted()
        if moment := self._parse(text, order=self._order):
            return moment
        if _NO_DATE.fullmatch(text):
            return None
        if not self._order and len(readings(text)) == 2:
            if moment := self._parse(text, order=self._order_shown):
                return moment
            raise self._ambiguous(row.line, text)
        order = f" in the order {self._order}" if readings(text) else ""
        raise ValueError(
            f"{excerpt(text)} is not a date{order}. "
            "Write it as 2024-03-25, or pass --column published= to leave dates out."
        )

    @cached_property
    def _examples(self) -> dict[DateOrder, str]:
        """For each order, the first value in the file that can be read in no other."""
        examples: dict[DateOrder, str] = {}
        for row in self._table.look_ahead():
            if isinstance(row, Row) and (text := _date_text(row)):
                orders = list(readings(text))
                if len(orders) == 1:
                    examples.setdefault(orders[0], f"{excerpt(text)} on line {row.line}")
        return examples

    @property
    def _order_shown(self) -> DateOrder | None:
        return next(iter(self._examples)) if len(self._examples) == 1 else None

    def _check_not_half_converted(self) -> None:
        """A spreadsheet set to the other order swaps the dates it can, and leaves the rest text."""
        cells = (row.raw("published") for row in self._table.look_ahead() if isinstance(row, Row))
        dates = {cell.date() for cell in cells if isinstance(cell, datetime)}
        may_be_swapped = all(d.day <= 12 for d in dates) and any(d.day != d.month for d in dates)
        if may_be_swapped and self._order_shown:
            raise TableError(
                f"{self._table.name} has dates left as text ({self._examples[self._order_shown]}) "
                "and no date cell past the 12th of a month, so the spreadsheet has likely swapped "
                "day and month. Use the file that it was made from, or check the dates and make "
                "them all date cells."
            )

    def _ambiguous(self, line: int, text: str) -> TableError:
        days = " or ".join(f"{m.at.day} {m.at:%B}" for m in readings(text).values())
        evidence = "no other date in the file shows which"
        if self._examples:
            evidence = f"the file has both orders ({' and '.join(self._examples.values())})"
        return TableError(
            f"{self._table.name}:{line}: {excerpt(text)} may be {days}, and {evidence}. "
            "Pass --date-order dmy (day first) or --date-order mdy (month first)."
        )


def _date_text(row: Row) -> str | None:
    """The date, with the time of day where that has a column of its own."""
    date = as_name(row.raw("published"))
    if date and "time" in row.record and ":" not in date and not date.isdigit():
        time = as_name(row.record["time"])
        if time and _TIME_OF_DAY.match(time):
            return f"{date} {time}"
    return date
