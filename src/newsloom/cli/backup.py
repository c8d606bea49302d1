from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import count, show


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as desk.jsonl.gz.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    home: options.Home = None,
) -> None:
    """Write the whole desk to one file, also while it runs. The file holds its passwords."""
    from newsloom.home import existing_home, open_desk
    from newsloom.pipeline.backup import back_up

    with open_desk(existing_home(home)) as desk:
        desk.check_outside(file)
        show(f"Wrote {contents(back_up(desk.store, file, overwrite=overwrite))} to {file}.")


def contents(counts: Counter[str]) -> str:
    return (
        f"{count(counts['article'], 'article')}, {count(counts['post'], 'post')}"
        f" and {count(counts['story'], 'story', 'stories')}"
    )
