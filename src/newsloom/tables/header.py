"""The row of a grid that names its columns, below whatever titles and notes come first."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from newsloom.tables.cells import as_text
from newsloom.tables.columns import column_name, match_key

_LONGEST_HEADING = 200


class Likeness(NamedTuple):
    """How much a row looks like a header. Earlier fields weigh more."""

    known_names: int = 0
    opens_block: bool = False
    width: int = 0


def find_header(rows: Sequence[Sequence[object]], known: Collection[str]) -> tuple[Likeness, int]:
    """The likeliest header's likeness and index. `known` holds the match keys worth reading."""
    best, block_width = (Likeness(), 0), 0
    for index, row in enumerate(rows):
        width = len(names := header_names(row))
        hits = sum(match_key(name) in known for name in names)
        # Under a row as wide as itself, a cell such as "tweet" is likelier a value than a name.
        if width <= block_width and hits < 3 and not hits == width == 2:
            hits = 0
        likeness = Likeness(hits, block_width == 0, width)
        if width and likeness > best[0]:
            best = likeness, index
        block_width = max(block_width, width) if width else 0
    return best


def header_names(row: Sequence[object]) -> list[str]:
    """A name for each column up to the last heading; a repeated one becomes `text_2`."""
    names = [_name(cell) if cell else "" for cell in row]
    while names and not names[-1]:
        names.pop()
    seen: Counter[str] = Counter()
    for index, heading in enumerate(names):
        name = heading or f"column_{index + 1}"
        seen[name] += 1
        names[index] = name if seen[name] == 1 else f"{name}_{seen[name]}"
    return names


def _name(cell: object) -> str:
    return column_name((as_text(cell) or "")[:_LONGEST_HEADING])
