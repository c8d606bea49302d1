"""Where the rows of `label` and `predict` go."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO

from newsloom.tables import TableFormat, write_table

LABEL_COLUMNS = ("id", "text", "label")


def prediction_columns(with_text: bool, shown: int) -> Sequence[str]:
    return ["id", *["text"] * with_text, "label", *["features", "neighbours"] * bool(shown)]


@dataclass(frozen=True, slots=True)
class Output:
    """With a `folder`, Spark's executors write JSON Lines there, and `stream` gets nothing."""

    stream: IO[str]
    format: TableFormat
    folder: str | None

    def write(self, rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> None:
        write_table(rows, self.stream, self.format, columns)
