import sys
from typing import Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.errors import NewsloomError


def metagraph(
    story: Annotated[
        str | None, typer.Argument(help="A story's id.  [default: all stories]")
    ] = None,
    since: options.Since = None,
    until: options.Until = None,
    format: Annotated[Literal["json", "graphml"], typer.Option(help="GraphML is nested.")] = "json",
    home: options.Home = None,
) -> None:
    """Write the metagraph of a story, or of a period's stories, to standard output."""
    import msgspec

    from newsloom import metagraphs
    from newsloom.aggregate.graphml import to_graphml
    from newsloom.home import existing_home, open_desk

    if story and (since or until):
        raise NewsloomError("Name a story or a period, not both.")
    start, end = options.read_period(since, until)
    with open_desk(existing_home(home)) as desk:
        if story:
            graph = metagraphs.of_story(desk.store, story)
        else:
            graph = metagraphs.of_period(desk.store, start, end)
    encode = to_graphml if format == "graphml" else msgspec.json.encode
    sys.stdout.buffer.write(encode(graph) + b"\n")
