"""How fast the desk answers with a million items in it, at rest and during an import.

Run as `python -m benchmarks.desk DATA KEEP`. The desk is filled into the folder KEEP once (see
`fill.py`), and each run works on a copy. The last step needs `chromium` on PATH.
"""

import argparse
import shutil
import statistics
import time
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
import msgspec
import psutil

from benchmarks.desk.addresses import addresses
from benchmarks.desk.fill import fill, rows
from benchmarks.desk.serving import browser_tab, served
from newsloom.home import open_desk
from tests.feed_server import FEED, FeedServer, Reply, Request

# Far from the filled days, whose articles have no sketches of their own.
_ARCHIVE_DAY = datetime(1999, 5, 6, tzinfo=UTC)


def measure(client: httpx2.Client, server: psutil.Process, pages: dict[str, list[str]]) -> None:
    print(f"{'':20}{'median':>8}{'p95':>8}{'CPU':>8}  (ms; CPU is the whole server's, a request)")
    for name, urls in pages.items():
        client.get(urls[0]).raise_for_status()
        times, used = [], sum(server.cpu_times()[:2])
        for url in urls:
            began = time.perf_counter()
            client.get(url).raise_for_status()
            times.append(1000 * (time.perf_counter() - began))
        cpu = 1000 * (sum(server.cpu_times()[:2]) - used) / len(urls)
        print(f"{name:20}{statistics.median(times):8.0f}{_p95(times):8.0f}{cpu:8.0f}", flush=True)


def measure_arrivals(url: str, client: httpx2.Client, data: Path, items: int) -> None:
    """From the request that finds an item in its feed until the open front page counts it."""
    delays = []
    with FeedServer() as site, browser_tab(url) as tab:
        site.publish("The Loopback Times opens", "This is its first item.")
        # The first item has the models loaded, and is not timed.
        tab.goto("/")
        client.post("/api/sources", json={"url": site.feed_url}).raise_for_status()
        count = tab.locator(".live a", has_text="new")
        count.wait_for(timeout=60_000)
        feed, fetched = site.routes[FEED], []

        def noting(request: Request) -> Reply:
            reply = feed(request)
            if reply.status == 200:
                fetched.append(time.perf_counter())
            return reply

        site.routes[FEED] = noting
        for row in islice(rows(data / "load/articles.jsonl.gz"), items):
            tab.goto("/")
            fetched.clear()
            site.publish(row["title"], row["text"])
            count.wait_for(timeout=60_000)
            delays.append(time.perf_counter() - fetched[0])
        client.delete("/api/sources", params={"url": site.feed_url}).raise_for_status()
    median, worst = statistics.median(delays), max(delays)
    print(f"\nFrom fetch to the open page (target: 2 s): {median:.2f} s, at worst {worst:.2f} s")


def start_import(client: httpx2.Client, data: Path) -> None:
    """Uploaded, so that reading and analysis both share the pages' process."""
    archive = b"\n".join(
        msgspec.json.encode(
            {"title": row["title"], "text": row["text"], "publisher": row.get("source")}
            | {"published": (_ARCHIVE_DAY + timedelta(seconds=8 * number)).isoformat()}
        )
        for number, row in enumerate(rows(data / "load/articles.jsonl.gz"))
    )
    client.post("/api/imports", files={"file": ("archive.jsonl", archive)}).raise_for_status()


def _is_importing(client: httpx2.Client) -> bool:
    (upload,) = client.get("/api/imports").json()
    assert upload["state"] != "failed", upload["error"]
    return upload["state"] != "done" or client.get("/health").json()["pending"] > 0


def _p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("keep", type=Path)
    parser.add_argument("--one-in", type=int, default=1, help="take a part of the data")
    parser.add_argument("--requests", type=int, default=40, help="for each kind of page")
    parser.add_argument("--items", type=int, default=10, help="feed items to time")
    options = parser.parse_args()

    kept = options.keep / f"one-in-{options.one_in}"
    if not kept.exists():
        unfinished, began = kept.with_suffix(".unfinished"), time.process_time()
        shutil.rmtree(unfinished, ignore_errors=True)
        with open_desk(unfinished) as desk:
            fill(desk, options.data, options.one_in)
        unfinished.rename(kept)
        print(f"Filled in {time.process_time() - began:.0f} CPU-seconds.")
    with TemporaryDirectory(dir=options.keep) as folder:
        home = Path(shutil.copytree(kept, Path(folder, "home")))
        with open_desk(home) as desk:
            print(desk.store.counts())
            pages = addresses(desk.store, options.requests)
        with (
            served("serve", home, NEWSLOOM_COLLECT__POLL_MINUTES="0.05") as (url, server),
            httpx2.Client(base_url=url, trust_env=False, timeout=120) as client,
        ):
            print("\nAt rest (target: 100 ms)")
            measure(client, server, pages)
            measure_arrivals(url, client, options.data, options.items)
            start_import(client, options.data)
            print("\nDuring an import (target: 300 ms)")
            measure(client, server, pages)
            if not _is_importing(client):
                raise SystemExit("The import ended before the last page. Pass fewer --requests.")


if __name__ == "__main__":
    main()
