"""A table's texts, read on this machine."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import polars as pl

from newsloom.cli.reading import read_with_progress
from newsloom.cli.terminal import count, tell
from newsloom.errors import NewsloomError
from newsloom.moods import NEUTRAL, LabelSet
from newsloom.moods.cleaning import as_column
from newsloom.moods.posts import Posts, prepare
from newsloom.tables import ReadOptions, Row, read_table
from newsloom.tables.cells import as_id, as_text

_FLOAT = re.compile(r"^(-?\d+)\.0+$")


def read_texts(file: Path, reading: ReadOptions) -> Iterator[tuple[str, str]]:
    """Each row's id and text. A row without an id gets its number, counted from 1."""
    table = read_table(file, ["text"], optional=["id"], options=reading)
    for number, row in enumerate(read_with_progress(table, file), start=1):
        if isinstance(row, Row):
            yield as_id(row.raw("id")) or str(number), _text(row)


def read_labelled(file: Path, reading: ReadOptions, markers: LabelSet) -> tuple[Posts, pl.Series]:
    table = read_table(file, ["text", "label"], options=reading)
    labels: list[str] = []
    rows = 0

    def texts() -> Iterator[str]:
        nonlocal rows
        for row in read_with_progress(table, file):
            rows += 1
            if isinstance(row, Row) and (label := row["label"]) and (text := _text(row)).strip():
                labels.append(label)
                yield text

    posts = prepare(texts(), markers)
    if not labels:
        raise NewsloomError(f"No row of {file.name} has both a text and a label.")
    tell_left_out(rows - len(labels))
    return posts, as_column(labels).replace(respellings(Counter(labels)))


def respellings(sizes: Mapping[str, int]) -> dict[str, str]:
    """Labels that differ only in case or padding take their commonest spelling. 1.0 is 1."""
    clean = {label: _FLOAT.sub(r"\1", as_text(label) or label) for label in sizes}
    rows: Counter[str] = Counter()
    for label, size in sizes.items():
        rows[clean[label]] += size
    usual = {name.casefold(): name for name in sorted(rows, key=lambda name: (rows[name], name))}
    spelled = {label: usual[name.casefold()] for label, name in clean.items()}
    return {label: name for label, name in spelled.items() if name != label}


def read_neutral(file: Path, markers: LabelSet) -> pl.Series:
    """The cleaned texts of the rows labelled neutral, or of all rows if there are no labels."""
    table = read_table(file, ["text"], optional=["label"])
    is_labelled = "label" in table.columns
    texts = [
        _text(row)
        for row in read_with_progress(table, file)
        if isinstance(row, Row) and (not is_labelled or (row["label"] or "").lower() == NEUTRAL)
    ]
    if not texts:
        raise NewsloomError(
            f"No row of {file.name} is labelled neutral. Name a file that has some, or no labels."
        )
    return prepare(texts, markers).texts


def tell_left_out(rows: int) -> None:
    if rows:
        tell(f"Left out {count(rows, 'row')}: unreadable, or lacking a text or a label.")


def _text(row: Row) -> str:
    # Cleaning does all that `row["text"]` would, on other cores and the same on Spark.
    cell = row.raw("text")
    return cell if isinstance(cell, str) else row["text"] or ""
