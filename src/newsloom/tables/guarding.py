"""The apostrophe that keeps a CSV cell text: put on when writing, and taken off when reading."""

import re

# What pandas, R, databases and Excel write for a missing value, and Excel for a failed formula.
NULL_SPELLINGS = frozenset(
    r"NA N/A n/a #N/A <NA> NaN nan NaT null NULL \N #NAME? #REF! #VALUE!".split()
)
# Earlier apostrophes are part of the pattern, so that text which starts with one comes back whole.
_MISREAD = re.compile(
    rf"'*(?:\s*[-=+@＝＋－＠]|[\t\r\n]| *(?:{'|'.join(map(re.escape, NULL_SPELLINGS))})\Z)"
)


def guard(text: str) -> str:
    """Marks text that would be taken for a formula or for a missing value."""
    return f"'{text}" if _MISREAD.match(text) else text


def unguard(cells: list[str]) -> list[str | None]:
    """A row at a time, since a call for each cell would take longer than parsing it."""
    return [
        None
        if cell in NULL_SPELLINGS
        else cell[1:]
        if cell[:1] == "'" and _MISREAD.match(cell)
        else cell
        for cell in cells
    ]
