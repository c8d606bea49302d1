from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import show
from newsloom.credentials import display_url


def remove(
    address: Annotated[
        str, typer.Argument(metavar="URL|HANDLE", help="As it was added, or as it is listed.")
    ],
    home: options.Home = None,
) -> None:
    """Stop polling a source. Its articles and posts stay."""
    from newsloom.collect import remove_source
    from newsloom.home import existing_home, open_desk

    with open_desk(existing_home(home)) as desk:
        removed = remove_source(desk.store, address)
    show(f"Removed {display_url(removed.url)}")
