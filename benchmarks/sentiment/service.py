"""The sentiment service's rate with 16 clients, beside the same model's in one process."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from newsloom.sentiment import LocalScorer, Passage
from newsloom.service.client import RemoteScorer
from newsloom.settings import SentimentSettings
from training.sentiment.corpus import read

CLIENTS = 16
POSTS_PER_REQUEST = (1, 8, 64)


@contextmanager
def service(settings: SentimentSettings) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "newsloom", "sentiment", "serve", "--port", "0", "--home"]
    environment = os.environ | {"NEWSLOOM_SENTIMENT__MODELS": json.dumps(settings.models)}
    with (
        TemporaryDirectory() as home,
        subprocess.Popen([*command, home], stdout=subprocess.PIPE, env=environment) as process,
    ):
        try:
            yield process.stdout.readline().decode().split()[-1], psutil.Process(process.pid)
        finally:
            process.terminate()


def ask(url: str, passages: list[Passage], size: int) -> None:
    requests = [passages[start : start + size] for start in range(0, len(passages), size)]
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(partial(RemoteScorer(url).score, "en"), requests))


def seconds(work: Callable[[], object], scoring: psutil.Process) -> tuple[float, float]:
    """On the clock, and on the processor in the process that scores."""
    wall, cpu = time.perf_counter(), sum(scoring.cpu_times()[:2])
    work()
    return time.perf_counter() - wall, sum(scoring.cpu_times()[:2]) - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/*.jsonl.gz")
    parser.add_argument("--model", help="a folder or a name; the shipped model by default")
    parser.add_argument("--posts", type=int, default=2_000)
    parser.add_argument("--sizes", type=int, nargs="+", default=POSTS_PER_REQUEST)
    arguments = parser.parse_args()

    examples = read(arguments.data, "tweeteval-dev")
    passages = list(dict.fromkeys(each.passage for each in examples))[: arguments.posts]
    models = {"en": arguments.model} if arguments.model else {}
    settings = SentimentSettings(models=models).within(Path.cwd())
    scorer = LocalScorer(settings)
    scorer.score("en", passages[:CLIENTS])
    local = seconds(partial(scorer.score, "en", passages), psutil.Process())
    rows = {"in one process": local}
    with service(settings) as (url, process):
        ask(url, passages[:CLIENTS], 1)
        for size in arguments.sizes:
            rows[f"{size} a request"] = seconds(partial(ask, url, passages, size), process)

    print("| scored | posts per second | per CPU second |\n| --- | --- | --- |")
    for name, taken in rows.items():
        pairs = zip(taken, local, strict=True)
        rates = (f"{len(passages) / own:,.0f} ({least / own:.0%})" for own, least in pairs)
        print(f"| {name} | {' | '.join(rates)} |")


if __name__ == "__main__":
    main()
