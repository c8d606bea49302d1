"""The paper's three kinds with default settings, trained and scored on IMDB's official split."""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.sentiment.report import HEADER, print_row, quality_on
from newsloom.sentiment import load_model
from newsloom.sentiment.folders import save_model
from newsloom.sentiment.training.corpus import split
from newsloom.sentiment.training.word_models import train_word_model
from training.sentiment.corpus import read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/*.jsonl.gz")
    parser.add_argument("--set", default="imdb-test", help="what to score on")
    arguments = parser.parse_args()

    started = time.process_time()
    trained = train_word_model("ensemble", *split(read(arguments.data, "imdb-train")), ["en"])
    print(f"Trained in {time.process_time() - started:.0f} CPU seconds: {trained.choices}\n")
    with TemporaryDirectory() as folder:
        save_model(trained.model, "", Path(folder))
        model = load_model(folder)

    print(HEADER)
    for kind, quality in trained.quality.items():
        print_row("validation", kind, quality)
    # An ensemble's parts are the very models that the other two kinds train.
    ensemble, examples = model.classifier, read(arguments.data, arguments.set)
    for kind, part in {"svm": ensemble.svm, "cnn": ensemble.cnn, "ensemble": ensemble}.items():
        print_row(arguments.set, kind, quality_on(replace(model, classifier=part), examples))


if __name__ == "__main__":
    main()
