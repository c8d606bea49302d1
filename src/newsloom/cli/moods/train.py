from typing import Annotated

import typer

from newsloom.cli.moods.options import EngineOptions, File, LabelOptions, MethodOptions
from newsloom.cli.terminal import count, tell


def train(
    file: File,
    out: Annotated[str, typer.Option(metavar="DIR", help="The model's folder.")],
    method: MethodOptions,
    markers: LabelOptions,
    engine: EngineOptions,
) -> None:
    """Train a mood model from a table's `text` and `label`.

    Markers, emoticons and emoji are stripped from the texts first.
    """
    with engine as opened:
        posts, labels = opened.train(file, method, markers, out)
    tell(f"Saved a model of {count(posts, 'post')} and {count(labels, 'label')} in {out}.")
