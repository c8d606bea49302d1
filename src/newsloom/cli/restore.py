from pathlib import Path
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.backup import contents
from newsloom.cli.terminal import progress_bars, show


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that backup wrote.")],
    home: options.Home = None,
) -> None:
    """Fill an empty desk from a backup, which may come from either kind of store."""
    from newsloom.home import open_desk
    from newsloom.pipeline import backup

    with open_desk(home) as desk, progress_bars() as bars:
        bar = bars.add_task("Restoring", total=1)
        counts = backup.restore(desk.store, file, lambda share: bars.update(bar, completed=share))
    show(f"Restored {contents(counts)} from {file}.")
