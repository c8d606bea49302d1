"""The paper's experiments, from a table to a folder of results."""

from pathlib import Path

from newsloom.mood_engines.engine import Engine
from newsloom.moods import LabelSet, Method, Scores
from newsloom.moods.evaluation.experiments import Experiments, run_experiments
from newsloom.moods.evaluation.plots import experiment_plots
from newsloom.moods.evaluation.report import experiment_tables


def write_experiments(
    engine: Engine,
    file: Path,
    neutral: Path | None,
    method: Method,
    markers: LabelSet,
    folds: int,
    folder: Path,
) -> tuple[Scores, Experiments]:
    """The files are read on this machine, whichever engine cross-validates."""
    posts, labels = engine.reader.labelled(file, markers)
    neutral_texts = engine.reader.neutral(neutral, markers) if neutral else None
    folder.mkdir(parents=True, exist_ok=True)
    (scores,) = engine.validate(posts, labels, method, folds, [method.k])
    found = run_experiments(posts, labels, neutral_texts, method, folds, engine.validate)
    (folder / "experiments.md").write_text(experiment_tables(found) + "\n", "utf-8")
    (folder / "experiments.png").write_bytes(experiment_plots(found))
    return scores, found
