"""An import on SQLite that is killed again and again, and once finds its disk full."""

import random
import time
from subprocess import PIPE

import psutil

from benchmarks.drill.deployment import PATIENCE_SECONDS, Deployment, kill
from benchmarks.drill.news import News

# The kills are spread over this share of the work, so that the last still finds some.
_SPREAD = 0.85
_SHARE_WHILE_STARTING = 0.3
_SECONDS_STARTING = 4


def drill_embedded(desk: Deployment, news: News, kills: int, seed: int = 0) -> list[str]:
    """Returns what went wrong on the way. Each time, the user runs the same command again."""
    chance = random.Random(seed)
    marks = sorted(chance.uniform(0, _SPREAD) for _ in range(kills))
    problems = []
    for number, mark in enumerate(marks):
        if number == kills // 2:
            problems += _fill_disk(desk, news)
        importing = desk.start("import", *news.files)
        if chance.random() < _SHARE_WHILE_STARTING or desk.progress(news) > mark:
            _run_on(desk, news, importing, _SPREAD, chance.uniform(0, _SECONDS_STARTING))
        else:
            _run_on(desk, news, importing, mark, PATIENCE_SECONDS)
            time.sleep(chance.uniform(0, 0.2))
        if importing.poll() is not None:
            problems.append(f"The import had ended before kill {number + 1}.")
        kill(importing)
    desk.finish(desk.start("import", *news.files))
    return problems


def _run_on(desk: Deployment, news: News, process: psutil.Popen, mark: float, most: float) -> None:
    """Until so much of the work is done, or for so many seconds at `most`."""
    end = time.monotonic() + most
    desk.wait_for(
        lambda: process.poll() is not None or time.monotonic() > end or desk.progress(news) > mark
    )


def _fill_disk(desk: Deployment, news: News) -> list[str]:
    """Once the analysis is under way, every write to a file fails."""
    before = desk.store.lease("stories")
    importing = desk.start("import", *news.files, stdout=PIPE, text=True)
    desk.wait_for(lambda: importing.poll() is not None or desk.store.lease("stories") != before)
    importing.rlimit(psutil.RLIMIT_FSIZE, (0, 0))
    said, _ = importing.communicate(timeout=PATIENCE_SECONDS)
    if importing.returncode == 1 and "cannot be used" in said and "Traceback" not in said:
        return []
    return [f"On a full disk the import ended with {importing.returncode}: {said}"]
