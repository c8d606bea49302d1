import sys
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import typer

from newsloom.cli import options
from newsloom.cli.terminal import count, tell
from newsloom.errors import NewsloomError

Format: TypeAlias = Literal["jsonl", "csv", "xlsx"]


def export(
    what: Literal["articles", "posts", "stories"],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write this file, not standard output.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="[default: the ending of --out, or else jsonl]")
    ] = None,
    since: options.Since = None,
    until: options.Until = None,
    search: options.Search = "",
    story: Annotated[str | None, typer.Option(metavar="ID", help="Only this story.")] = None,
    home: options.Home = None,
) -> None:
    """Write articles, posts or stories as JSON Lines, CSV or an Excel workbook.

    A period selects the stories that began in it, and a search those that have such an article.
    """
    from newsloom.export import DATE_COLUMNS, Selection, table_of
    from newsloom.home import existing_home, open_desk
    from newsloom.replacing import replacing
    from newsloom.tables import write_table, write_workbook

    format = format or (_format_of(out) if out else "jsonl")
    start, end = options.read_period(since, until)
    selection = Selection(story=story, words=search, since=start, until=end)
    with open_desk(existing_home(home)) as desk:
        columns, rows = table_of(what, desk.store, selection)
        if out:
            desk.check_outside(out)
            with replacing(out) as file:
                if format == "xlsx":
                    written = write_workbook(rows, file, columns, DATE_COLUMNS)
                else:
                    written = write_table(rows, file, format, columns)
            tell(f"Wrote {count(written, 'row')} to {out}.")
        elif format == "xlsx":
            raise NewsloomError(f"A workbook needs a file. Pass --out {what}.xlsx.")
        elif not write_table(rows, sys.stdout, format, columns):
            narrowed = "" if selection == Selection() else " that match"
            tell(f"The desk in {desk.home} has no {what}{narrowed}.")
    # Typer ends quietly if the reader has gone, but only if that shows before the command returns.
    sys.stdout.flush()


def _format_of(file: Path) -> Format:
    formats: dict[str, Format] = {".jsonl": "jsonl", ".csv": "csv", ".xlsx": "xlsx"}
    if format := formats.get(file.suffix.lower()):
        return format
    raise NewsloomError(
        f"{file} does not end in .jsonl, .csv or .xlsx. Rename it, or pass --format."
    )
