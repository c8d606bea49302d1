import os
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from newsloom.cli import options
from newsloom.cli.analysis import analyse
from newsloom.cli.terminal import count, show, tell
from newsloom.records import Story

if TYPE_CHECKING:
    from newsloom.store import Store

NOTICE = "This is the demo. Every event, person and publisher in it is invented."
_SAMPLE = Path(__file__).parent.parent / "sample"
_STORIES_SHOWN = 8
# Invented news must reach neither the store, the workers nor the readers of a real desk.
_OF_A_REAL_DESK = ("NEWSLOOM_STORE", "NEWSLOOM_BROKER", "NEWSLOOM_ALERTS", "NEWSLOOM_DESK")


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

    tell(NOTICE)
    for name in [name for name in os.environ if name.upper().startswith(_OF_A_REAL_DESK)]:
        del os.environ[name]
    with ExitStack() as stack:
        parent = home or Path(stack.enter_context(TemporaryDirectory(prefix="newsloom-")))
        desk = stack.enter_context(open_desk(parent / "demo", alone=True))
        _add_sample(desk.store)
        analyse(desk)
        for story in desk.store.stories("heat", _STORIES_SHOWN):
            show(f"\n{story.headline}\n  {_coverage(story)}\n  {_reaction(story)}")
        if serve:
            from newsloom.listening import LOOPBACK, listen
            from newsloom.server import serve_desk

            listener = stack.enter_context(listen(LOOPBACK, port))
            serve_desk(desk, listener, lambda: show(f"\nThe desk is at {listener.url}"), NOTICE)


def _add_sample(store: "Store") -> None:
    from newsloom.tables import ItemRow, read_items

    for name in ("articles.jsonl", "posts.jsonl"):
        rows = read_items(_SAMPLE / name, first_seen=datetime.now(UTC))
        items = [replace(row.item, imported=True) for row in rows if isinstance(row, ItemRow)]
        store.add(items, backlog=True)


def _coverage(story: Story) -> str:
    publishers = count(story.independent_publishers, "independent publisher")
    first = f"; first: {' and '.join(story.first_report.publishers)}" if story.first_report else ""
    return f"{count(story.articles, 'article')}, {publishers}{first}"


def _reaction(story: Story) -> str:
    shares = story.reaction.percentages
    if shares is None:
        return f"{count(story.posts, 'post')}; too few authors to give their tone"
    tones = ", ".join(f"{share}% {polarity}" for polarity, share in shares.items())
    return f"{count(story.posts, 'post')}; tone of {story.reaction.sample} authors: {tones}"
