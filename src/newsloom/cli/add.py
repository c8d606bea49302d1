from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import show, tell


def add(
    urls: Annotated[list[str], typer.Argument(metavar="URL...")], home: options.Home = None
) -> None:
    """Add sources: RSS or Atom feeds, or sites that advertise one."""
    from newsloom.collect import SourceError, add_source
    from newsloom.credentials import display_url
    from newsloom.home import open_desk

    failed = False
    with open_desk(home) as desk:
        for url in urls:
            try:
                added = add_source(desk.store, url, desk.settings.collect)
            except SourceError as error:
                tell(f"Error: {error}")
                failed = True
                continue
            verb = "Added" if added.new else "Already a source:"
            show(f"{verb} {added.source.title or 'a feed'} ({display_url(added.source.url)})")
    if failed:
        raise typer.Exit(1)
