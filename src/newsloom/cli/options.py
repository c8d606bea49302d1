"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsloom.errors import NewsloomError

if TYPE_CHECKING:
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
    typer.Option("--column", metavar="FIELD=NAME", help="The column that holds a field."),
]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None, typer.Option(help="How to read a date like 01/02/2024.")
]
Timezone = Annotated[
    str | None, typer.Option(metavar="ZONE", help="For times that name none.  [default: UTC]")
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as windows-1251.")]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")]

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
