"""An export as a Polars frame, with times as times."""

from collections.abc import Iterable, Sequence

import polars as pl

from newsloom.dates import parse_moment
from newsloom.export import DATE_COLUMNS, Row

_COUNTS = ("articles", "copies", "posts", "independent_publishers", "reaction_sample")
_PERCENTAGES = ("percent_positive", "percent_neutral", "percent_negative")
# For a column with no value to infer a type from. Any other is taken for text.
_TYPES: dict[str, type[pl.DataType]] = {
    **dict.fromkeys(_COUNTS + _PERCENTAGES, pl.Int64),
    **dict.fromkeys(("dated", "teaser", "repost", "bot"), pl.Boolean),
    "score": pl.Float64,
}


def to_frame(columns: Sequence[str], rows: Iterable[Row]) -> pl.DataFrame:
    rows = list(rows)
    return pl.DataFrame([_column(name, [row[name] for row in rows]) for name in columns])


def _column(name: str, cells: list[object]) -> pl.Series:
    if name in DATE_COLUMNS:
        moments = (parse_moment(str(cell)) if cell else None for cell in cells)
        return pl.Series(name, [each and each.at for each in moments], pl.Datetime("us", "UTC"))
    # Types are inferred from every row, since objects such as `evidence` differ in their keys.
    rows = [{name: None if cell == {} else cell} for cell in cells]
    column = pl.DataFrame(rows, schema=[name], infer_schema_length=None).to_series()
    return column.cast(_TYPES.get(name, pl.String)) if column.dtype == pl.Null else column
