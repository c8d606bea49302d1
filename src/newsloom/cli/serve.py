import gc
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import show


def serve(
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. Beyond loopback it needs users."),
    ] = "127.0.0.1",
    port: options.Port = options.DEFAULT_PORT,
    home: options.Home = None,
) -> None:
    """Collect, analyse and serve the desk, until stopped."""
    from newsloom.home import open_desk
    from newsloom.listening import listen
    from newsloom.server import serve_desk

    # Or each full collection would hold a page up while it walks all that the libraries made.
    gc.freeze()
    with open_desk(home) as desk, listen(host, port) as listener:
        serve_desk(desk, listener, lambda: show(f"The desk is at {listener.url}"))
