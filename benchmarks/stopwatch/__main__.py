"""Times every command, page and library call, and prints the table of docs/benchmarks.md.

Run as `python -m benchmarks.stopwatch DATA`.
"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stopwatch.commands import time_commands
from benchmarks.stopwatch.inputs import write_inputs
from benchmarks.stopwatch.library import time_calls
from benchmarks.stopwatch.timing import Timing


def measure(data: Path, scratch: Path, sizes: list[int]) -> list[list[Timing]]:
    """A column for the smallest size as a newcomer meets it, and then one for each size."""
    # Empty at first, so that the cold column pays for compiling the kernels.
    os.environ["NUMBA_CACHE_DIR"] = str(scratch / "kernels")
    folders = {scratch / "cold": sizes[0]} | {scratch / str(rows): rows for rows in sizes}
    columns = []
    for folder, rows in folders.items():
        folder.mkdir()
        write_inputs(data, folder, rows)
        columns.append(list(time_commands(folder)))

    # Imported only now, since a child's peak memory starts from its parent's.
    from benchmarks.stopwatch.pages import time_pages

    for folder, column in zip(folders, columns, strict=True):
        cold = folder.name == "cold"
        column += [*time_pages(folder, cold), *time_calls(folder, cold)]
    return columns


def print_table(sizes: list[int], columns: list[list[Timing]]) -> None:
    header = ["seconds", "cold", *(f"{rows:,} rows" for rows in sizes), "MB"]
    rows = [
        [row[0].job, *(_figure(each.seconds) for each in row), f"{row[-1].megabytes or ''}"]
        for row in zip(*columns, strict=True)
    ]
    for cells in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(cells)} |")


def _figure(seconds: float) -> str:
    return f"{seconds:.{1 if seconds >= 1 else 2 if seconds >= 0.1 else 3}f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 1000, 10_000])
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        print_table(arguments.rows, measure(arguments.data, Path(scratch), arguments.rows))
