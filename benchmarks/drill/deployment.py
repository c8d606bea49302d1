"""A desk whose commands run as processes. Only those that it started are ever signalled."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, STDOUT
from typing import TypeVar

from psutil import Popen

from benchmarks.drill.news import News
from newsloom.pipeline.queues import ROUTES
from newsloom.store import Store
from newsloom.store.sqlite import SqliteStore

Found = TypeVar("Found")

PATIENCE_SECONDS = 900


class Deployment:
    def __init__(self, home: Path, store: Store, settings: dict[str, str]) -> None:
        self.store = store
        self.settings = settings
        self.log = home / "log"
        self.log.touch()
        self.processes: list[Popen] = []
        self._home = home

    def start(self, *arguments: object, **options: object) -> Popen:
        outside = {name: value for name, value in os.environ.items() if "NEWSLOOM" not in name}
        settings = {f"NEWSLOOM_{name.upper()}": value for name, value in self.settings.items()}
        command = [sys.executable, "-m", "newsloom", *map(str, arguments), "--home", self._home]
        with self.log.open("ab") as log:
            streams = {"stdin": DEVNULL, "stdout": log, "stderr": STDOUT}
            self.processes.append(Popen(command, env=outside | settings, **streams | options))
        return self.processes[-1]

    def wait_for(self, condition: Callable[[], Found | None], of: Popen | None = None) -> Found:
        """Gives up at once if the process that it is expected `of` has ended."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            if time.monotonic() > deadline or (of and of.poll() is not None):
                raise RuntimeError(f"The desk is stuck:\n{self.log.read_text()[-3000:]}")
            time.sleep(0.1)
        return found

    def finish(self, process: Popen) -> None:
        self.wait_for(lambda: process.poll() is not None)
        if process.returncode:
            raise RuntimeError(f"A command failed:\n{self.log.read_text()[-3000:]}")

    def timed_import(self, news: News) -> float:
        """Items a second, from the start of the command until it returns."""
        began = time.perf_counter()
        self.finish(self.start("import", *news.files))
        return news.items / (time.perf_counter() - began)

    def progress(self, news: News) -> float:
        """The share of all items' stages that is done."""
        counts, left = self.store.counts(), 0
        for queue in self.store.queue_depths():
            route = ROUTES[queue.kind]
            left += queue.waiting * (1 - route.index(queue.stage) / len(route))
        return (counts.articles + counts.posts - left) / news.items


def kill(process: Popen) -> None:
    if process.poll() is None:
        process.kill()
        process.wait()


@contextmanager
def deployed(home: Path, store_url: str = "", broker_url: str = "") -> Iterator[Deployment]:
    home.mkdir()
    if store_url:
        from newsloom.store.mongo import MongoStore
    store = MongoStore(store_url) if store_url else SqliteStore(home / "newsloom.db")
    desk = Deployment(home, store, {"store": store_url, "broker": broker_url})
    try:
        yield desk
    finally:
        for process in desk.processes:
            kill(process)
        store.close()
