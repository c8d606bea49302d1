"""The two ways in which reading fails: a whole file, or one row of it."""

from dataclasses import dataclass

from newsloom.errors import NewsloomError


class TableError(NewsloomError):
    """A file cannot be understood. Rows that it has already given are not to be kept."""


@dataclass(frozen=True, slots=True)
class Refusal:
    """A row that was left out. The rest of its file is sound."""

    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}"


def excerpt(value: str) -> str:
    """A user's value, fit for a message: quoted, short and without control characters."""
    return repr(value if len(value) <= 40 else f"{value[:40]}…")
