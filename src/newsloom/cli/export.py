import sys
from typing import Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.cli.terminal import tell


def export(
    what: Literal["articles", "posts", "stories"],
    format: Annotated[Literal["jsonl", "csv"], typer.Option()] = "jsonl",
    home: options.Home = None,
) -> None:
    """Write all articles, posts or stories to standard output."""
    from newsloom.export import table_of
    from newsloom.home import existing_home, open_desk
    from newsloom.tables import write_table

    with open_desk(existing_home(home)) as desk:
        columns, rows = table_of(what, desk.store)
        if not write_table(rows, sys.stdout, format, columns):
            tell(f"The desk in {desk.home} has no {what}.")
    # Typer ends quietly if the reader has gone, but only if that shows before the command returns.
    sys.stdout.flush()
