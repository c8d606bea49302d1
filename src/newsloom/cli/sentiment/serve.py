from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import show, tell


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: options.Port = 8100,
    home: options.Home = None,
) -> None:
    """Serve the sentiment models over HTTP, until stopped."""
    from newsloom.home import settings_of
    from newsloom.listening import listen, serve_app
    from newsloom.sentiment import LocalScorer
    from newsloom.service.app import create_service

    settings = settings_of(home).sentiment
    with listen(host, port) as listener:
        scorer = LocalScorer(settings)
        scorer.load()
        if not (settings.token or listener.is_loopback):
            tell("Anyone who can reach this address may use it. Set NEWSLOOM_SENTIMENT__TOKEN.")
        show(f"The sentiment service is at {listener.url}")
        serve_app(create_service(scorer, settings.token), listener)
