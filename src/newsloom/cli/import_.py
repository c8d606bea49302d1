from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.cli.analysis import analyse
from newsloom.cli.reading import read_with_progress
from newsloom.cli.terminal import progress_bars, show
from newsloom.records import Kind

if TYPE_CHECKING:
    from newsloom.pipeline.intake import Intake
    from newsloom.store import Store

_KINDS: dict[str | None, Kind] = {"articles": "article", "posts": "post"}


def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    kind: Annotated[
        Literal["articles", "posts"] | None,
        typer.Option("--as", help="What the rows are.  [default: what the columns suggest]"),
    ] = None,
    columns: options.Columns = None,
    date_order: options.DateOrder = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    home: options.Home = None,
) -> None:
    """Read tables of articles or posts, and analyse them.

    Takes JSON Lines, JSON, CSV, TSV, Parquet and xlsx, gzipped too. Importing twice adds nothing.
    """
    from newsloom.home import open_desk
    from newsloom.pipeline.intake import open_intake
    from newsloom.tables import ItemRow, read_items

    reading = options.read_options(columns, date_order, timezone, encoding, sheet)
    now, refused, kinds = datetime.now(UTC), 0, set()
    with open_desk(home) as desk:
        with open_intake() as intake:
            for file in files:
                table = read_items(file, kind=_KINDS.get(kind), first_seen=now, options=reading)
                kinds.add(f"{table.kind}s")
                for row in read_with_progress(table, file):
                    if isinstance(row, ItemRow):
                        intake.hold(row.item)
                    else:
                        refused += 1
            new = _store(intake, desk.store)
        what = " and ".join(sorted(kinds)).capitalize()
        show(f"{what}: {new:,} new, {intake.size - new:,} already known, {refused:,} refused.")
        analyse(desk)


def _store(intake: "Intake", store: "Store") -> int:
    new = 0
    with progress_bars() as bars:
        bar = bars.add_task("Storing", total=intake.size)
        for stored, added in intake.add_to(store):
            new += added
            bars.advance(bar, stored)
    return new
