import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import count, show, tell
from newsloom.credentials import display_url
from newsloom.errors import NewsloomError

if TYPE_CHECKING:
    from newsloom.collect import AddedList
    from newsloom.home import Desk

# A path, though not Reddit's /r/name, or a name that ends as no site's does.
_FILE_NAME = re.compile(r"(\.\.?/|/(?![ru]/)|~|\w:\\).*|[^:]*\.opml|[^:/]*\.xml")


def add(
    addresses: Annotated[list[str] | None, typer.Argument(metavar="URL|HANDLE|OPML")] = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Add a pack of well-known feeds.")
    ] = False,
    home: options.Home = None,
) -> None:
    """Add sources: feeds, sites, OPML files, and accounts, tags and searches on social networks.

    Paste an address, or write a handle or a search: @name@mastodon.social, name.bsky.social,
    r/worldnews, x:@name, bluesky:#tag, "hn:some words", or jetstream: for Bluesky's live stream.
    """
    from newsloom.collect import SourceError, add_starter
    from newsloom.home import open_desk

    if not (addresses or starter):
        raise NewsloomError("Name a feed, a site or an OPML file, or pass --starter.")
    failed = False
    with open_desk(home) as desk:
        if starter:
            _show_list("The starter pack", add_starter(desk.store))
        for address in addresses or ():
            try:
                _add(desk, address)
            except SourceError as error:
                tell(f"Error: {error}")
                failed = True
    if failed:
        raise typer.Exit(1)


def _add(desk: "Desk", address: str) -> None:
    from newsloom.collect import SourceError, add_opml, add_source, network_lines

    # Unlike `Path.is_file`, this does not raise for a URL that is too long to be a file's name.
    if os.path.isfile(address):  # noqa: PTH113
        file = Path(address)
        _show_list(file.name, add_opml(desk.store, file.read_bytes(), file.name))
    elif _FILE_NAME.fullmatch(address):
        raise SourceError(f"There is no file {address}.")
    else:
        before = network_lines(desk.store, desk.settings.collect, now := datetime.now(UTC))
        added = add_source(desk.store, address, desk.settings.collect)
        verb = "Added" if added.new else "Already a source:"
        title = added.source.title or f"a {added.source.kind}"
        show(f"{verb} {title} ({display_url(added.source.url)})")
        for name, line in network_lines(desk.store, desk.settings.collect, now).items():
            if line.is_on and not before[name].is_on:
                tell(
                    f"{name} will now be asked who links to the articles of rising stories. "
                    f"`lookups = false` under [collect.{line.kind}] stops that."
                )


def _show_list(name: str, added: "AddedList") -> None:
    for refusal in added.refused:
        tell(refusal)
    show(
        f"{name}: {count(len(added.new), 'new source')}, {len(added.known):,} already known, "
        f"{len(added.refused):,} refused."
    )
    if added.new:
        tell("They are checked at their first poll. `newsloom sources` shows how each is doing.")
