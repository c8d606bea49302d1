"""Draws the tables of docs/benchmarks.md, so that a figure is written in one place only.

Run as `python -m benchmarks.plots` after changing them.
"""

import re
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

_DOCS = Path(__file__).parent.parent / "docs"
_GOAL = 2
_SLOWEST_SHOWN = 8

Rows = list[dict[str, str]]


def table_with(column: str) -> Rows:
    for table in re.findall(r"(?m)(?:^\|.*\n)+", (_DOCS / "benchmarks.md").read_text("utf-8")):
        header, _, *rows = (
            [cell.strip().replace("`", "") for cell in line.split("|")[1:-1]]
            for line in table.splitlines()
        )
        if column in header:
            return [dict(zip(header, row, strict=True)) for row in rows]
    raise SystemExit(f"docs/benchmarks.md has no table with the column {column!r}.")


def draw_ratios(axes: Axes, rows: Rows) -> None:
    ratios = {re.sub(r"\[(.*)\]\(.*\)", r"\1", row["job"]): float(row["ratio"]) for row in rows}
    jobs = sorted(ratios, key=ratios.__getitem__)
    colours = ["black" if ratios[job] >= _GOAL else "firebrick" for job in jobs]
    axes.bar_label(axes.barh(jobs, [ratios[job] for job in jobs], color=colours), padding=3)
    axes.axvline(_GOAL, color="grey", linestyle="--", zorder=0)
    axes.set(xlabel=f"times as fast as the peer (the goal is {_GOAL})")


def draw_growth(axes: Axes, rows: Rows) -> None:
    columns = [column for column in rows[0] if column.endswith(" rows")]
    sizes = [int(re.sub(r"\D", "", column)) for column in columns]
    for row in sorted(rows, key=lambda row: -float(row[columns[-1]]))[:_SLOWEST_SHOWN]:
        axes.loglog(sizes, [float(row[column]) for column in columns], ".-", label=row["seconds"])
    axes.set(xlabel="rows", ylabel="seconds")
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


if __name__ == "__main__":
    for name, draw, column in (("speed", draw_ratios, "ratio"), ("stopwatch", draw_growth, "cold")):
        figure, axes = plt.subplots(figsize=(9, 3.4), layout="constrained")
        axes.spines[["top", "right"]].set_visible(False)
        draw(axes, table_with(column))
        figure.savefig(_DOCS / f"{name}.png", dpi=100)
