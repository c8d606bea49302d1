import sys
from collections.abc import Iterator
from typing import Annotated, Literal, get_args

import typer

from newsloom.cli.sentiment.options import File, ModelOptions, TableOptions


def predict(
    file: File,
    judge: ModelOptions,
    reading: TableOptions,
    format: Annotated[
        Literal["jsonl", "csv"], typer.Option(help="`csv` opens in a spreadsheet.")
    ] = "jsonl",
    with_text: Annotated[
        bool, typer.Option("--with-text", help="Put each row's text beside its label.")
    ] = False,
) -> None:
    """Write the sentiment of each row of a table.

    A row with a `target` gets the stance towards it. A row that is not scored has no label.
    """
    from newsloom.cli.sentiment.rows import read_rows
    from newsloom.records import Polarity
    from newsloom.tables import write_table

    def results() -> Iterator[dict[str, object]]:
        for row, sentiment in judge.judge(read_rows(file, reading)):
            result: dict[str, object] = {"id": row.id, "text": row.text}
            if sentiment:
                result |= {"label": sentiment.label, "probabilities": sentiment.probabilities}
                result.update(sentiment.probabilities.items())
            yield result

    columns = ["id", "text", "label"] if with_text else ["id", "label"]
    columns += get_args(Polarity) if format == "csv" else ["probabilities"]
    write_table(results(), sys.stdout, format, columns)
