"""One library call in a new process: first with its imports and models to load, then again."""

import csv
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from benchmarks.stopwatch.timing import Timing, seconds_of

# Each job's name, what is prepared once, and the call. They use what the commands made.
CALLS = {
    "`News.add_articles`": ("from newsloom import News", "News().add_articles('headlines.csv')"),
    "`News.frame`": ("from newsloom import News", "News(home='home').frame('articles')"),
    "`read_articles`": (
        "from newsloom.tables import read_articles",
        "list(read_articles('headlines.csv'))",
    ),
    "`Loom.add`": (
        "from newsloom.stories import Loom; from newsloom.tables import read_articles\n"
        "articles = list(read_articles('headlines.csv'))",
        "Loom().add(articles)",
    ),
    "`PhraseReader.phrases`": (
        "from newsloom.phrases import PhraseReader; from newsloom.tables import read_articles\n"
        "reader, articles = PhraseReader(), list(read_articles('headlines.csv'))",
        "reader.phrases(articles)",
    ),
    "sentiment's `predict`": (
        "from newsloom.sentiment import load_model; model = load_model()",
        "model.predict(posts)",
    ),
    "moods' `predict`": (
        "from newsloom.moods import load_model; model = load_model('moods')",
        "model.predict(posts)",
    ),
}


def time_calls(folder: Path, cold: bool) -> Iterator[Timing]:
    for job in CALLS:
        command = [sys.executable, "-m", __name__, job, folder]
        first, second = json.loads(subprocess.check_output(command))
        yield Timing(job, first if cold else second)


def _time(preparation: str, call: str) -> tuple[float, float]:
    with Path("posts.csv").open(encoding="utf-8", newline="") as file:
        names = {"posts": [row["text"] for row in csv.DictReader(file)]}
    cold = seconds_of(lambda: exec(f"{preparation}\n{call}", names))
    return cold, seconds_of(lambda: exec(call, names))


if __name__ == "__main__":
    with chdir(sys.argv[2]):
        print(json.dumps(_time(*CALLS[sys.argv[1]])))
