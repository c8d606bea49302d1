from typing import Annotated

import typer

from newsloom.cli import options as common
from newsloom.cli.moods import options
from newsloom.cli.moods.engines import open_engine


def predict(
    file: options.File,
    model: Annotated[str, typer.Option(metavar="DIR", help="A folder from `moods train`.")],
    neighbours: Annotated[
        int,
        typer.Option(
            min=0, metavar="N", help="Show the N nearest posts and the features they share."
        ),
    ] = 0,
    engine: options.Engine = "local",
    master: options.Master = None,
    spark_conf: options.SparkConf = None,
    out: options.Out = None,
    columns: common.Columns = None,
    encoding: common.Encoding = None,
    sheet: common.Sheet = None,
    home: common.Home = None,
) -> None:
    """Write the mood of each row of a table, as JSON Lines.

    A text that has nothing in common with the training posts is `neutral`.
    """
    reading = common.read_options(columns, None, None, encoding, sheet)
    with open_engine(engine, master, spark_conf, reading, out) as opened:
        opened.predict(file, model, neighbours, out)
