from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import count, progress_bars, show


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as desk.jsonl.gz.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    home: options.Home = None,
) -> None:
    """Write the whole desk to one file, also while it runs. The file holds its passwords."""
    from newsloom.home import existing_home, open_desk
    from newsloom.pipeline.backup import back_up

    with open_desk(existing_home(home)) as desk, progress_bars() as bars:
        desk.check_outside(file)
        bar = bars.add_task("Backing up", total=1)
        counts = back_up(
            desk.store, file, lambda share: bars.update(bar, completed=share), overwrite=overwrite
        )
    show(f"Wrote {contents(counts)} to {file}.")


def contents(counts: Counter[str]) -> str:
    return (
        f"{count(counts['article'], 'article')}, {count(counts['post'], 'post')}"
        f" and {count(counts['story'], 'story', 'stories')}"
    )
