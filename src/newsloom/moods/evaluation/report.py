"""Scores and experiments as Markdown tables, and scores as JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from newsloom.moods.evaluation.scores import Scores

if TYPE_CHECKING:
    from newsloom.moods.evaluation.experiments import Experiments

FILTER_NAMES = {False: "no Bloom filter", True: "Bloom filter"}


def scores_table(scores: Scores) -> str:
    rows = [
        [label, f"{size:,}", *(f"{measure:.3f}" for measure in measures)]
        for label, size, *measures in _by_label(scores)
    ]
    return (
        f"{scores.posts:,} posts: macro F1 {scores.f1:.3f} "
        f"(guessing gives {1 / len(scores.labels):.3f}), accuracy {scores.accuracy:.3f}, "
        f"{scores.no_match:.1%} with no match\n\n"
        + _table(["label", "posts", "precision", "recall", "F1"], rows)
    )


def scores_json(scores: Scores) -> dict[str, object]:
    return {
        "posts": scores.posts,
        "f1": scores.f1,
        "accuracy": scores.accuracy,
        "no_match": scores.no_match,
        "labels": {
            label: {"posts": size, "precision": precision, "recall": recall, "f1": f1}
            for label, size, precision, recall, f1 in _by_label(scores)
        },
    }


def experiment_tables(found: "Experiments") -> str:
    series = [list(run) for _, run in groupby(found.quality, lambda q: (q.setting, q.bloom))]
    by_k = [
        [
            f"{run[0].setting}, {FILTER_NAMES[run[0].bloom]}",
            *(f"{each.f1:.3f}" for each in run),
            f"{run[0].no_match:.1%}",
        ]
        for run in series
    ]
    tables = {
        "Macro F1": _table(["", *(f"k = {each.k}" for each in series[0]), "no match"], by_k),
        "Baselines on the same folds": _table(
            ["", "macro F1"],
            ([f"{each.setting}, {each.classifier}", f"{each.f1:.3f}"] for each in found.baselines),
        ),
        f"Space: the filter saves {found.space_saved:.0%}": _table(
            ["", "distinct features", "bytes of vectors"],
            (
                [FILTER_NAMES[each.bloom], f"{each.features:,}", f"{each.bytes:,}"]
                for each in found.space
            ),
        ),
        "Time against size": _table(
            ["", "posts", "seconds"],
            ([FILTER_NAMES[t.bloom], f"{t.posts:,}", f"{t.seconds:.2f}"] for t in found.timings),
        ),
    }
    return "\n\n".join(f"## {title}\n\n{table}" for title, table in tables.items())


def _by_label(scores: Scores) -> Iterable[tuple[str, int, float, float, float]]:
    columns = (scores.sizes, scores.precisions, scores.recalls, scores.f1s)
    return zip(scores.labels, *(column.tolist() for column in columns), strict=True)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [header, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
