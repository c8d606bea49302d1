from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.analysis import analyse
from newsloom.cli.stories import describe
from newsloom.cli.terminal import show, tell

NOTICE = "This is the demo. Every event, person and publisher in it is invented."
_SAMPLE = Path(__file__).parent.parent / "sample"
_STORIES_SHOWN = 8


def demo(
    port: options.Port = options.DEFAULT_PORT,
    serve: Annotated[bool, typer.Option(help="Serve the desk after printing the stories.")] = True,
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the demo in DIR/demo.  [default: do not keep it]"),
    ] = None,
) -> None:
    """Open the desk on a bundled sample of invented news."""
    from newsloom.home import open_desk
    from newsloom.pipeline.intake import import_files

    tell(NOTICE)
    with ExitStack() as stack:
        parent = home or Path(stack.enter_context(TemporaryDirectory(prefix="newsloom-")))
        desk = stack.enter_context(open_desk(parent / "demo", isolated=True))
        import_files([_SAMPLE / "articles.jsonl", _SAMPLE / "posts.jsonl"], desk.store)
        analyse(desk)
        for story in desk.store.stories("heat", _STORIES_SHOWN):
            show(f"\n{describe(story)}")
        if serve:
            from newsloom.listening import LOOPBACK, listen
            from newsloom.server import serve_desk

            listener = stack.enter_context(listen(LOOPBACK, port))
            serve_desk(desk, listener, lambda: show(f"\nThe desk is at {listener.url}"), NOTICE)
