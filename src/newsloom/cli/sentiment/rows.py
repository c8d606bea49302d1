"""A table's rows as passages, with their languages and labels."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from newsloom.cli.reading import read_with_progress
from newsloom.cli.terminal import count, tell
from newsloom.errors import NewsloomError
from newsloom.sentiment.labels import polarities, read_meanings
from newsloom.sentiment.passages import Example, Passage, Span
from newsloom.sentiment.targets import find_target
from newsloom.tables import ReadOptions, Refusal, Row, read_table
from newsloom.tables.cells import as_id, as_language, as_written
from newsloom.tables.refusals import excerpt

_OPTIONAL = ("id", "lang", "target", "start", "end")
_FAULTS_TOLD = 10


@dataclass(frozen=True, slots=True)
class TextRow:
    """A row that has no text, or whose target is not in it, has no `passage`."""

    id: str
    text: str
    passage: Passage | None
    lang: str | None
    label: str | None


def read_rows(file: Path, reading: ReadOptions, labelled: bool = False) -> Iterator[TextRow]:
    """A row without an id gets its number, counted from 1."""
    fields = ["text", "label"] if labelled else ["text"]
    table = read_table(file, fields, optional=_OPTIONAL, options=reading)
    faults = 0
    for number, row in enumerate(read_with_progress(table, file), start=1):
        if isinstance(row, Refusal):
            continue
        try:
            passage = _passage(row)
        except ValueError as fault:
            passage, faults = None, faults + 1
            if faults <= _FAULTS_TOLD:
                tell(str(Refusal(table.name, row.line, str(fault))))
        row_id = as_id(row.raw("id")) or str(number)
        yield TextRow(
            row_id, row["text"] or "", passage, as_language(row.raw("lang")), row["label"]
        )
    if faults > _FAULTS_TOLD:
        tell(f"{table.name} has {count(faults - _FAULTS_TOLD, 'more such row')}.")


def read_labelled(
    file: Path, reading: ReadOptions, labels: str | None
) -> list[tuple[TextRow, Example]]:
    """The rows that can be learned from or scored."""
    meanings = read_meanings(labels)
    rows = list(read_rows(file, reading, labelled=True))
    polarity = polarities({row.label for row in rows if row.label}, meanings, file.name)
    usable = [
        (row, Example(row.passage, label))
        for row in rows
        if row.passage and row.label and (label := polarity[row.label])
    ]
    if not usable:
        raise NewsloomError(f"No row of {file.name} has both a text to judge and a label.")
    if left_out := len(rows) - len(usable):
        tell(f"Left out {count(left_out, 'row')} without a text to judge or a label.")
    return usable


def _passage(row: Row) -> Passage:
    if not (text := row["text"]):
        raise ValueError("the row has no text.")
    if not (target := row["target"]):
        return Passage(text)
    # Offsets count the characters of the cell as it was written.
    written, span = as_written(row.raw("text")), _offsets(row)
    if not (span and written and span[1] <= len(written)):
        found = find_target(text, target, span[0] if span else 0)
    elif written[slice(*span)] == target or not (found := find_target(text, target, span[0])):
        return Passage(written, span)
    if not found:
        raise ValueError(
            f"the target {excerpt(target)} is not in the text. "
            "To judge whole texts, pass --column target=."
        )
    return Passage(text, found)


def _offsets(row: Row) -> Span | None:
    start, end = (as_id(row.raw(field)) or "" for field in ("start", "end"))
    if start.isdecimal() and end.isdecimal() and int(start) < int(end):
        return int(start), int(end)
    return None
