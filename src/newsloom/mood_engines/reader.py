"""A table's texts and labels, read on this machine."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from newsloom.moods import NEUTRAL, LabelSet, MoodError
from newsloom.moods.posts import Posts, prepare, prepare_labelled
from newsloom.tables import ReadOptions, Refusal, Row, Table, read_table
from newsloom.tables.cells import as_id, as_text

# A column of floats writes the label 1 as 1.0.
_FLOAT = re.compile(r"^(-?\d+)\.0+$")


@dataclass(frozen=True, slots=True)
class Reader:
    """`watch` passes on a table's rows, to show progress. `tell_left_out` gets a row count."""

    options: ReadOptions
    watch: Callable[[Table, Path], Iterator[Row | Refusal]]
    tell_left_out: Callable[[int], None]

    def texts(self, file: Path) -> Iterator[tuple[str, str]]:
        """Each row's id and text. A row without an id gets its number, counted from 1."""
        table = read_table(file, ["text"], optional=["id"], options=self.options)
        return (
            (as_id(row.raw("id")) or str(number), _text(row))
            for number, row in enumerate(self.watch(table, file), start=1)
            if isinstance(row, Row)
        )

    def labelled(self, file: Path, markers: LabelSet) -> tuple[Posts, pl.Series]:
        table = read_table(file, ["text", "label"], options=self.options)
        labels: list[str] = []
        rows = 0

        # The labels are gathered on the side, so that cleaning starts while the file is read.
        def texts() -> Iterator[str]:
            nonlocal rows
            for row in self.watch(table, file):
                rows += 1
                if (
                    isinstance(row, Row)
                    and (label := row["label"])
                    and (text := _text(row)).strip()
                ):
                    labels.append(label)
                    yield text

        posts, column = prepare_labelled(texts(), labels, markers)
        if not labels:
            raise MoodError(f"No row of {file.name} has both a text and a label.")
        self.tell_left_out(rows - len(labels))
        return posts, column.replace(respellings(Counter(column.to_list())))

    def neutral(self, file: Path, markers: LabelSet) -> pl.Series:
        """The cleaned texts of the rows labelled neutral, or of all rows if there are no labels."""
        table = read_table(file, ["text"], optional=["label"])
        is_labelled = "label" in table.columns
        texts = [
            _text(row)
            for row in self.watch(table, file)
            if isinstance(row, Row) and (not is_labelled or (row["label"] or "").lower() == NEUTRAL)
        ]
        if not texts:
            raise MoodError(
                f"No row of {file.name} is labelled neutral. Name a file with some, or no labels."
            )
        return prepare(texts, markers).texts


def respellings(sizes: Mapping[str, int]) -> dict[str, str]:
    """Labels that differ only in case, width, padding or a period take their commonest spelling."""
    clean = {label: _FLOAT.sub(r"\1", as_text(label) or label) for label in sizes}
    rows: Counter[str] = Counter()
    for label, size in sizes.items():
        rows[clean[label]] += size
    usual = {_folded(name): name for name in sorted(rows, key=lambda name: (rows[name], name))}
    spelled = {label: usual[_folded(name)] for label, name in clean.items()}
    return {label: name for label, name in spelled.items() if name != label}


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".")


def _text(row: Row) -> str:
    # Not `row["text"]`: texts are cleaned later, on other cores and the same on Spark.
    cell = row.raw("text")
    return cell if isinstance(cell, str) else row["text"] or ""
