"""The options that several commands share."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsloom.errors import NewsloomError

if TYPE_CHECKING:
    from newsloom.records import Moment
    from newsloom.tables import ReadOptions

Home = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="NEWSLOOM_HOME",
        help="The folder with the settings and the database.",
    ),
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="FIELD=NAME",
        help="The column that holds a field, as in text=msg. Repeatable.",
    ),
]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None,
    typer.Option(help="Whether 01/02/2024 has the day or the month first."),
]
Timezone = Annotated[
    str | None,
    typer.Option(
        metavar="ZONE",
        help="The zone of times that name none, such as Europe/Berlin.  [default: UTC]",
    ),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as utf-8 or cp1251.  [default: detected]")
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")]
Since = Annotated[
    str | None, typer.Option(metavar="DATE", help="The first day, month or time, as in 2024-05-06.")
]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="The last one, itself included.")]
Search = Annotated[str, typer.Option(metavar="WORDS", help="Only what holds all these words.")]

DEFAULT_PORT = 8000


def read_options(
    columns: Columns, date_order: DateOrder, timezone: Timezone, encoding: Encoding, sheet: Sheet
) -> "ReadOptions":
    from newsloom.tables import ReadOptions

    chosen = {}
    for pair in columns or ():
        field, equals, name = pair.partition("=")
        if not equals:
            raise NewsloomError(
                f"--column {pair} names no field. Write it as --column text={pair}."
            )
        chosen[field.strip().lower()] = name
    return ReadOptions(
        columns=chosen, date_order=date_order, timezone=timezone, encoding=encoding, sheet=sheet
    )


def read_period(since: Since, until: Until) -> tuple[datetime | None, datetime | None]:
    """The period's first instant, and the first one after it."""
    start = _moment(since).at if since else None
    end = _moment(until).end if until else None
    if start and end and end <= start:
        raise NewsloomError("The period ends before it begins. Swap --since and --until.")
    return start, end


def _moment(text: str) -> "Moment":
    from newsloom.dates import parse_moment

    if moment := parse_moment(text):
        return moment
    raise NewsloomError(f"{text} is not a date that can be read. Write it as 2024-05-06.")
