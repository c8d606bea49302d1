from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from newsloom.cli import options
from newsloom.cli.analysis import finish
from newsloom.cli.terminal import count, show, tell
from newsloom.errors import NewsloomError
from newsloom.records import Correction

if TYPE_CHECKING:
    from newsloom.home import Desk

app = typer.Typer(
    help="Merge, split and mend stories. Later clustering respects it.",
    no_args_is_help=True,
)

Articles = Annotated[list[str], typer.Argument(metavar="ARTICLE...")]
Into = Annotated[str, typer.Option(metavar="STORY", help="The story that takes them.")]

_EDITOR = "the command line"


@app.command()
def merge(story: str, into: Into, home: options.Home = None) -> None:
    """Merge a story into another. Its id redirects from then on."""
    _make(home, action="merge", story=story, target=into)


@app.command()
def split(articles: Articles, home: options.Home = None) -> None:
    """Take articles, with their copies and posts, into a new story."""
    _make(home, action="split", items=tuple(articles))


@app.command()
def move(articles: Articles, into: Into, home: options.Home = None) -> None:
    """Take articles, with their copies and posts, into another story."""
    _make(home, action="move", items=tuple(articles), target=into)


@app.command()
def detach(
    posts: Annotated[list[str], typer.Argument(metavar="POST...")], home: options.Home = None
) -> None:
    """Take posts out of their story for good."""
    _make(home, action="detach", items=tuple(posts))


@app.command()
def undo(
    number: Annotated[int, typer.Argument(min=1, max=2**62)], home: options.Home = None
) -> None:
    """Undo a correction, by its number."""
    from newsloom.home import existing_home, open_desk

    with open_desk(existing_home(home)) as desk:
        if not desk.store.request_undo(number, _EDITOR):
            raise NewsloomError(f"No correction {number} is in force. See `newsloom correct list`.")
        _report(number, desk)


@app.command("list")
def list_corrections(home: options.Home = None) -> None:
    """List the corrections that have been made."""
    from newsloom.home import existing_home, open_desk

    with open_desk(existing_home(home)) as desk:
        corrections = desk.store.corrections()
    for correction in corrections:
        by = f" By {correction.by}." if correction.by else ""
        undo_by = f" Undo asked for by {correction.undo_by}." if correction.undo_by else ""
        show(f"{correction.made:%Y-%m-%d}  {_describe(correction)}{by}{undo_by}")
    if not corrections:
        tell("No correction has been made.")


def _make(home: options.Home, **fields: Any) -> None:
    from newsloom.home import existing_home, open_desk

    with open_desk(existing_home(home)) as desk:
        correction = Correction(made=datetime.now(UTC), by=_EDITOR, **fields)
        _report(desk.store.add_correction(correction).number, desk)


def _report(number: int, desk: "Desk") -> None:
    finish(desk)
    correction = next(made for made in desk.store.corrections() if made.number == number)
    if correction.refusal:
        raise NewsloomError(correction.refusal)
    show(_describe(correction))


def _describe(correction: Correction) -> str:
    heading = f"Correction {correction.number}, {correction.action}, {correction.state}"
    if correction.state in ("waiting", "refused"):
        return f"{heading}. {correction.refusal or ''}".rstrip()
    target = f" to story {correction.target}" if correction.target else ""
    return (
        f"{heading}: {count(len(correction.before), 'item')} from story {correction.story}{target}."
    )
