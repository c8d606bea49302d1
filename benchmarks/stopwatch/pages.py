"""The desk's pages: the first request to a new server, and the median of those that follow."""

import statistics
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from time import perf_counter

import httpx2

from benchmarks.desk.addresses import addresses
from benchmarks.desk.serving import served
from benchmarks.stopwatch.timing import Timing, seconds_of
from newsloom.home import open_desk
from newsloom.newsroom import Rule, Watchlists

_REQUESTS = 10


def time_pages(folder: Path, cold: bool) -> Iterator[Timing]:
    with open_desk(folder / "home") as desk:
        Watchlists(desk.store).add("Sales", Rule(words=("sales",)), "", datetime.now(UTC))
        pages = addresses(desk.store, _REQUESTS)
    began = perf_counter()
    with (
        served("serve", folder / "home") as (url, _),
        httpx2.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):

        def get(address: str) -> None:
            client.get(address).raise_for_status()

        get("/health")
        start = perf_counter() - began
        times = [[seconds_of(partial(get, each)) for each in kind] for kind in pages.values()]
    yield Timing("`serve`, until it answers", start)
    seconds = [each[0] if cold else statistics.median(each[1:]) for each in times]
    yield Timing("the front page", seconds[0])
    yield Timing(f"the slowest of {len(pages)} kinds of page", max(seconds))
