import sys
from typing import Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.errors import NewsloomError
from newsloom.records import Moment

Date = Annotated[str | None, typer.Option(metavar="DATE", help="Such as 2024-05-06; inclusive.")]


def metagraph(
    story: Annotated[str | None, typer.Argument(help="A story's id.")] = None,
    since: Date = None,
    until: Date = None,
    format: Annotated[Literal["json", "graphml"], typer.Option()] = "json",
    home: options.Home = None,
) -> None:
    """Write the metagraph of a story, or of a period's stories, to standard output."""
    import msgspec

    from newsloom import metagraphs
    from newsloom.aggregate.graphml import to_graphml
    from newsloom.home import existing_home, open_desk

    if story and (since or until):
        raise NewsloomError("Name a story or a period, not both.")
    start = _moment(since).at if since else None
    end = _moment(until).end if until else None
    if start and end and end <= start:
        raise NewsloomError("The period ends before it begins. Swap --since and --until.")
    with open_desk(existing_home(home)) as desk:
        if story:
            graph = metagraphs.of_story(desk.store, story)
        else:
            graph = metagraphs.of_period(desk.store, start, end)
    encode = to_graphml if format == "graphml" else msgspec.json.encode
    sys.stdout.buffer.write(encode(graph) + b"\n")


def _moment(text: str) -> Moment:
    from newsloom.dates import parse_moment

    moment = parse_moment(text)
    if moment is None:
        raise NewsloomError(f"{text} is not a date that can be read. Write it as 2024-05-06.")
    return moment
