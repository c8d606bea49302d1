import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from newsloom.cli import options
from newsloom.cli.sentiment.options import Lang, Model


def predict(
    file: Path,
    model: Model = None,
    lang: Lang = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    home: options.Home = None,
) -> None:
    """Write the sentiment of each row of a table, as JSON Lines.

    A row with a `target` gets the stance towards it. A row that is not scored has the label null.
    """
    from newsloom.cli.sentiment.judging import ROWS_AT_ONCE, RowJudge
    from newsloom.cli.sentiment.rows import read_rows
    from newsloom.tables import write_table

    judge = RowJudge(model, lang, home)
    rows = read_rows(file, options.read_options(columns, None, None, encoding, sheet))

    def results() -> Iterator[dict[str, object]]:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            sentiments = judge.judge([(row.passage, row.lang) for row in batch])
            for row, sentiment in zip(batch, sentiments, strict=True):
                yield {
                    "id": row.id,
                    "label": sentiment and sentiment.label,
                    "probabilities": sentiment and sentiment.probabilities,
                }

    write_table(results(), sys.stdout, "jsonl", ["id", "label", "probabilities"])
    judge.tell_unscored()
