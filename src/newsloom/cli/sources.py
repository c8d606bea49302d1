from datetime import UTC, datetime
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import show, tell
from newsloom.credentials import display_url


def sources(
    opml: Annotated[bool, typer.Option("--opml", help="Print the feeds as OPML.")] = False,
    home: options.Home = None,
) -> None:
    """List the sources, and how each is doing."""
    from newsloom.collect import health_of, write_opml
    from newsloom.home import open_desk

    with open_desk(home) as desk:
        saved = desk.store.sources()
    if opml:
        show(write_opml(saved))
        for source in saved:
            if (shown := display_url(source.url)) != source.url:
                tell(f"{shown} is written without its login or key.")
        return
    if not saved:
        tell("There are no sources yet. Add one with `newsloom add URL`.")
    now = datetime.now(UTC)
    for source in saved:
        url = display_url(source.url)
        show(f"{source.title} ({url})" if source.title else url)
        show(f"  {health_of(source, now).line}")
