from newsloom.cli import options
from newsloom.cli.terminal import show, show_log


def serve(port: options.Port = options.DEFAULT_PORT, home: options.Home = None) -> None:
    """Collect, analyse and serve the desk, until stopped."""
    from newsloom.home import open_desk
    from newsloom.server import listen, serve_desk

    show_log()
    with open_desk(home) as desk, listen(port) as (listener, address):
        show(f"The desk is at {address}")
        serve_desk(desk, listener)
