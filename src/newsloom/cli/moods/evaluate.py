import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsloom.cli import options as common
from newsloom.cli.moods import options
from newsloom.cli.moods.engines import Engine, open_engine
from newsloom.cli.terminal import progress_bars, show, tell
from newsloom.errors import NewsloomError
from newsloom.moods import LabelSet
from newsloom.moods.method import DEFAULT_METHOD, MAX_FOLDS, Method

if TYPE_CHECKING:
    from newsloom.moods.experiments import Experiments
    from newsloom.moods.scores import Scores
    from newsloom.tables import ReadOptions


def evaluate(
    file: options.File,
    folds: Annotated[int, typer.Option(min=2, max=MAX_FOLDS)] = 10,
    as_json: common.AsJson = False,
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
    method: options.Method = DEFAULT_METHOD.name,
    k: options.K = DEFAULT_METHOD.k,
    threshold: options.Threshold = DEFAULT_METHOD.threshold,
    frequent_above: options.FrequentAbove = DEFAULT_METHOD.frequent_above,
    content_below: options.ContentBelow = DEFAULT_METHOD.content_below,
    bloom: options.WithBloom = False,
    bloom_bits: options.BloomBits = None,
    bloom_hashes: options.BloomHashes = None,
    labels: options.Labels = None,
    engine: options.Engine = "local",
    master: options.Master = None,
    spark_conf: options.SparkConf = None,
    columns: common.Columns = None,
    encoding: common.Encoding = None,
    sheet: common.Sheet = None,
    home: common.Home = None,
) -> None:
    """Cross-validate on a table's `text` and `label`.

    Markers, emoticons and emoji are stripped first. Posts with the same words share a fold.
    """
    from newsloom.moods.report import experiment_tables, scores_table

    if neutral and not experiments:
        raise NewsloomError("--neutral is for the experiments. Add --experiments DIR.")
    encoded = options.bloom_filter(bloom, bloom_bits, bloom_hashes)
    chosen = Method(method, k, threshold, frequent_above, content_below, encoded)
    markers = options.label_set(labels, home)
    reading = common.read_options(columns, None, None, encoding, sheet)
    found = None
    with open_engine(engine, master, spark_conf, reading) as opened:
        if experiments:
            scores, found = _experiment(
                opened, Path(file), reading, neutral, chosen, markers, folds, experiments
            )
        else:
            scores = opened.evaluate(file, chosen, markers, folds)
    if as_json:
        more = {"experiments": asdict(found)} if found else {}
        show(json.dumps({"method": method, "folds": folds, **_as_json(scores), **more}))
    else:
        show(scores_table(scores) + (f"\n\n{experiment_tables(found)}" if found else ""))


def _experiment(
    engine: Engine,
    file: Path,
    reading: "ReadOptions",
    neutral: Path | None,
    method: Method,
    markers: LabelSet,
    folds: int,
    folder: Path,
) -> tuple["Scores", "Experiments"]:
    from newsloom.cli.moods.rows import read_labelled, read_neutral
    from newsloom.moods.experiments import run_experiments
    from newsloom.moods.plots import experiment_plots
    from newsloom.moods.report import experiment_tables

    posts, labels = read_labelled(file, reading, markers)
    neutral_texts = read_neutral(neutral, markers) if neutral else None
    folder.mkdir(parents=True, exist_ok=True)
    with progress_bars() as bars:
        bars.add_task("Running the experiments", total=None)
        (scores,) = engine.validate(posts, labels, method, folds, [method.k])
        found = run_experiments(posts, labels, neutral_texts, method, folds, engine.validate)
    (folder / "experiments.md").write_text(experiment_tables(found) + "\n", "utf-8")
    (folder / "experiments.png").write_bytes(experiment_plots(found))
    tell(f"Wrote experiments.md and experiments.png in {folder}.")
    return scores, found


def _as_json(scores: "Scores") -> dict[str, object]:
    columns = (scores.sizes, scores.precisions, scores.recalls, scores.f1s)
    return {
        "posts": scores.posts,
        "f1": scores.f1,
        "accuracy": scores.accuracy,
        "no_match": scores.no_match,
        "labels": {
            label: {"posts": int(size), "precision": precision, "recall": recall, "f1": f1}
            for label, size, precision, recall, f1 in zip(scores.labels, *columns, strict=True)
        },
    }
