from typing import Annotated

import typer

from newsloom.cli import options as common
from newsloom.cli.moods import options
from newsloom.cli.moods.engines import open_engine
from newsloom.cli.terminal import count, tell


def label(
    file: options.File,
    labels: options.Labels = None,
    balance: Annotated[
        bool, typer.Option("--balance", help="Keep as many of each label as the rarest has.")
    ] = False,
    engine: options.Engine = "local",
    master: options.Master = None,
    spark_conf: options.SparkConf = None,
    out: options.Out = None,
    columns: common.Columns = None,
    encoding: common.Encoding = None,
    sheet: common.Sheet = None,
    home: common.Home = None,
) -> None:
    """Label posts by their own emoticons, emoji and hashtags, as JSON Lines.

    A post is kept if it has exactly one label and five or more proper words, and is no duplicate.
    """
    label_set = options.label_set(labels, home)
    reading = common.read_options(columns, None, None, encoding, sheet)
    with open_engine(engine, master, spark_conf, reading, out) as opened:
        sizes = opened.label(file, label_set, balance, out)
    listed = ", ".join(f"{name} {size:,}" for name, size in sorted(sizes.items()))
    tell(f"Labelled {count(sum(sizes.values()), 'post')}{': ' if listed else ''}{listed}.")
