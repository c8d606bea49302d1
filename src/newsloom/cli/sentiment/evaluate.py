import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from newsloom.cli import options
from newsloom.cli.sentiment.options import File, Labels, ModelOptions, TableOptions
from newsloom.cli.terminal import count, progress_bars, show, tell

if TYPE_CHECKING:
    from newsloom.sentiment.quality import Quality


def evaluate(
    file: File,
    judge: ModelOptions,
    reading: TableOptions,
    labels: Labels = None,
    as_json: options.AsJson = False,
) -> None:
    """Score a model against a table's `label` column.

    If the table or the model has no neutral, only negative against positive is judged.
    """
    from newsloom.cli.sentiment.rows import read_labelled
    from newsloom.sentiment.quality import judged_quality

    rows = read_labelled(file, reading, labels)
    with progress_bars() as bars:
        judged = judge.judge(row for row, _ in bars.track(rows, description="Scoring"))
        scored = [
            (example.label, sentiment)
            for (_, example), (_, sentiment) in zip(rows, judged, strict=True)
            if sentiment
        ]
    quality = judged_quality(scored)
    if foreign := len(scored) - quality.examples:
        tell(f"Left out {count(foreign, 'row')} with a label that the model does not have.")
    if any(each.label not in quality.confusion for _, each in scored):
        tell("No row is neutral, so the likelier of negative and positive is taken as the answer.")
    report = asdict(quality) | {"not_scored": len(rows) - quality.examples}
    show(json.dumps(report) if as_json else _as_text(quality))


def summary(quality: "Quality") -> str:
    return (
        f"{count(quality.examples, 'example')}: accuracy {quality.accuracy:.3f}, "
        f"macro recall {quality.macro_recall:.3f}, macro F1 {quality.macro_f1:.3f}"
    )


def _as_text(quality: "Quality") -> str:
    given = "".join(f"{f'as {label}':>13}" for label in quality.confusion)
    lines = [summary(quality), f"{'':<10}{'precision':>10}{'recall':>8}{'F1':>8}{given}"]
    for label, each in quality.classes.items():
        counts = "".join(f"{rows:>13,}" for rows in quality.confusion[label].values())
        lines.append(
            f"{label:<10}{each.precision:>10.3f}{each.recall:>8.3f}{each.f1:>8.3f}{counts}"
        )
    shares = (
        f"{label} {each.predicted_share:.1%} ({each.share:.1%})"
        for label, each in quality.classes.items()
    )
    return "\n".join([*lines, f"Shares by the model (and by the table): {', '.join(shares)}"])
