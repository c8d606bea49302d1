import sys
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from newsloom.cli import options
from newsloom.cli.sentiment.options import Lang, Model

if TYPE_CHECKING:
    from newsloom.cli.sentiment.rows import TextRow
    from newsloom.records import Sentiment


def predict(
    file: Path,
    model: Model = None,
    format: Annotated[
        Literal["jsonl", "csv"],
        typer.Option(help="csv has the text too, and a column for each label's probability."),
    ] = "jsonl",
    lang: Lang = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    home: options.Home = None,
) -> None:
    """Write the sentiment of each row of a table to standard output.

    A row with a `target` gets the stance towards it. A row that is not scored has no label.
    """
    from newsloom.cli.sentiment.judging import RowJudge
    from newsloom.cli.sentiment.rows import read_rows
    from newsloom.records import Polarity
    from newsloom.tables import write_table

    rows = read_rows(file, options.read_options(columns, None, None, encoding, sheet))
    results = starmap(_result, RowJudge(model, lang, home).judge(rows))
    fields = {
        "jsonl": ["id", "label", "probabilities"],
        "csv": ["id", "text", "label", *get_args(Polarity)],
    }
    write_table(results, sys.stdout, format, fields[format])


def _result(row: "TextRow", sentiment: "Sentiment | None") -> dict[str, object]:
    result: dict[str, object] = {"id": row.id, "text": row.text}
    if sentiment:
        result |= {"label": sentiment.label, "probabilities": sentiment.probabilities}
        result.update(sentiment.probabilities.items())
    return result
