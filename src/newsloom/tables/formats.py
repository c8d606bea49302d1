"""Which reader a file needs, judged by its content before its name."""

from collections.abc import Collection

from newsloom.tables.delimited import read_delimited
from newsloom.tables.files import TableFile
from newsloom.tables.flat_records import Records
from newsloom.tables.json_rows import is_json, read_json
from newsloom.tables.parquet import read_parquet
from newsloom.tables.refusals import TableError
from newsloom.tables.workbook import read_workbook

_MISTAKEN_FOR_TABLES = {
    "an old or password-protected Excel workbook": (b"\xd0\xcf\x11\xe0",),
    "a PDF": (b"%pdf-",),
    "an SQLite database": (b"sqlite format",),
    "a web page or XML": (b"<!doctype", b"<html", b"<?xml", b"<rss"),
    "packed with something other than gzip": (b"bzh9", b"\xfd7zxz", b"(\xb5/\xfd", b"7z\xbc\xaf"),
}


def read_records(file: TableFile, known: Collection[str], sheet: str | None) -> Records:
    """`known` holds the match keys of the columns worth reading, by which a header is found."""
    head = file.head()
    if head.startswith(b"PAR1"):
        return read_parquet(file)
    if head.startswith(b"PK\x03\x04"):
        return read_workbook(file, known, sheet)
    for description, signatures in _MISTAKEN_FOR_TABLES.items():
        if head.lstrip().lower().startswith(signatures):
            raise TableError(
                f"{file.name} is {description}. Save it as CSV, JSON Lines, Parquet or .xlsx."
            )
    return read_json(file) if is_json(file) else read_delimited(file, known)
