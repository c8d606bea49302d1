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
    from newsloom.collect import health_of, network_lines, write_opml
    from newsloom.home import existing_home, open_desk

    now = datetime.now(UTC)
    with open_desk(existing_home(home)) as desk:
        saved = desk.store.sources()
        networks = network_lines(desk.store, desk.settings.collect, now)
    if opml:
        show(write_opml(saved))
        for source in saved:
            if source.target:
                tell(f"{source.title} is no feed, and is left out.")
            elif (shown := display_url(source.url)) != source.url:
                tell(f"{shown} is written without its login or key.")
        return
    if not saved:
        tell("There are no sources yet. Add one with `newsloom add URL`.")
        return
    for source in saved:
        url = display_url(source.url)
        show(f"{source.title} ({url})" if source.title else url)
        show(f"  {health_of(source, now).line}")
    tell(
        "\nLookups, which tell a network the addresses of rising stories to find their discussion:"
    )
    for name, network in networks.items():
        tell(f"  {name}: {network.line}")
