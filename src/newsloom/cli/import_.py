from pathlib import Path
from typing import Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.cli.analysis import analyse
from newsloom.cli.terminal import count, progress_bars, show, tell
from newsloom.records import Kind

_KINDS: dict[str | None, Kind] = {"articles": "article", "posts": "post"}


def import_files(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="One or more, in any of those formats.")
    ],
    kind: Annotated[
        Literal["articles", "posts"] | None,
        typer.Option("--as", help="What the rows are.  [default: what the columns suggest]"),
    ] = None,
    columns: options.Columns = None,
    date_order: options.DateOrder = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    private_chats: Annotated[
        bool, typer.Option("--private-chats", help="Read a Telegram export's private chats too.")
    ] = False,
    home: options.Home = None,
) -> None:
    """Read files of articles or posts, and analyse them.

    Takes tables (JSON Lines, JSON, CSV, TSV, Parquet, xlsx), saved feeds, news sitemaps, web pages,
    WARC archives, social networks' saved answers and archives, and Telegram exports, gzipped too.
    Nothing is fetched. Importing twice adds nothing.
    """
    from newsloom.home import open_desk
    from newsloom.pipeline import intake

    reading = options.read_options(columns, date_order, timezone, encoding, sheet)
    with open_desk(home) as desk:
        with progress_bars() as bars:
            bar = bars.add_task("Reading", total=1)
            done = intake.import_files(
                files,
                desk.store,
                lambda step, share: bars.update(bar, description=step, completed=share),
                on_refusal=lambda refusal: tell(str(refusal)),
                kind=_KINDS.get(kind),
                options=reading,
                private_chats=private_chats,
            )
        what = " and ".join(f"{each}s" for each in sorted(done.kinds)).capitalize() or "Posts"
        show(f"{what}: {done.new:,} new, {done.known:,} already known, {done.refused:,} refused.")
        if done.completed:
            show(f"{count(done.completed, 'teaser')} replaced by the whole text.")
        if done.deleted:
            show(f"{count(done.deleted, 'stored post')} deleted, as gone from the network.")
        analyse(desk)
