import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.moods.options import EngineOptions, File, LabelOptions, MethodOptions
from newsloom.cli.terminal import show, tell
from newsloom.errors import NewsloomError
from newsloom.moods.method import MAX_FOLDS


def evaluate(
    file: File,
    *,
    folds: Annotated[
        int, typer.Option(min=2, max=MAX_FOLDS, help="Each is predicted from the others.")
    ] = 10,
    as_json: options.AsJson = False,
    experiments: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Also run the paper's experiments, and write tables and plots here."
        ),
    ] = None,
    neutral: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Neutral posts, for the binary experiments."),
    ] = None,
    method: MethodOptions,
    markers: LabelOptions,
    engine: EngineOptions,
) -> None:
    """Cross-validate on a table's `text` and `label`.

    Markers, emoticons and emoji are stripped first. Posts with the same words share a fold.
    """
    from newsloom.moods.evaluation.report import experiment_tables, scores_json, scores_table

    if neutral and not experiments:
        raise NewsloomError("--neutral is for the experiments. Add --experiments DIR.")
    with engine as opened:
        if experiments:
            from newsloom.mood_engines.experiments import write_experiments

            tell("Running the experiments. They take many times as long as one evaluation.")
            scores, found = write_experiments(
                opened, Path(file), neutral, method, markers, folds, experiments
            )
            tell(f"Wrote experiments.md and experiments.png in {experiments}.")
        else:
            scores, found = opened.evaluate(file, method, markers, folds), None
    if as_json:
        more = {"experiments": asdict(found)} if found else {}
        show(json.dumps({"method": method.name, "folds": folds, **scores_json(scores), **more}))
    else:
        show(scores_table(scores) + (f"\n\n{experiment_tables(found)}" if found else ""))
