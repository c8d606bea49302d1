from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.moods.options import EngineOptions, File, OutputOptions


def predict(
    file: File,
    model: Annotated[str, typer.Option(metavar="DIR", help="A folder from `moods train`.")],
    *,
    with_text: Annotated[
        bool, typer.Option("--with-text", help="Put each row's text beside its label.")
    ] = False,
    neighbours: Annotated[
        int,
        typer.Option(
            min=0, metavar="N", help="Show the N nearest posts and the features they share."
        ),
    ] = 0,
    output: OutputOptions,
    engine: EngineOptions,
    home: options.Home = None,
) -> None:
    """Write the mood of each row of a table.

    A text that has nothing in common with the training posts is `neutral`.
    """
    with engine as opened:
        opened.predict(file, model, with_text, neighbours, output)
