from typing import Annotated

import typer

from newsloom.cli.moods.options import EngineOptions, File, LabelOptions, OutputOptions
from newsloom.cli.terminal import count, tell


def label(
    file: File,
    *,
    balance: Annotated[
        bool, typer.Option("--balance", help="Keep as many of each label as the rarest has.")
    ] = False,
    output: OutputOptions,
    labels: LabelOptions,
    engine: EngineOptions,
) -> None:
    """Label posts by their own emoticons, emoji and hashtags.

    A post is kept if it has exactly one label and five or more proper words, and is no duplicate.
    """
    with engine as opened:
        posts, sizes = opened.label(file, labels, balance, output)
    if sizes:
        listed = ", ".join(f"{name} {size:,}" for name, size in sorted(sizes.items()))
        tell(f"Labelled {sum(sizes.values()):,} of {count(posts, 'post')}: {listed}.")
    else:
        tell(
            f"Labelled 0 of {count(posts, 'post')}: none has five words and the markers of exactly "
            "one label. To use markers of your own, pass --labels FILE."
        )
