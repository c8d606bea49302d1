"""Polls 1,000 loopback feeds beside lemon24's `reader`, and checks that each item came once.

python -m benchmarks.polling [--feeds N] [--pages]

Each answer takes 200 ms. A tenth of the feeds stall or fail. The feeds are served by another
process, first all from one port, then each from its own.

Newsloom has its default settings, so it limits its requests to one host and indexes the articles
for search. `reader` does neither: it has the same timeout, no plugins and many threads.
"""

import argparse
import asyncio
import multiprocessing
import socket
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time

from aiohttp import web
from reader import make_reader

from newsloom.collect import collect_once
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store.sqlite import SqliteStore

SETTINGS = CollectSettings()
# Each stalled feed holds a thread, so `reader` needs more of them than there are such feeds.
PEER_THREADS = (128, 512)
DELAY_SECONDS = 0.2
SENTENCE = "The pier reopened on Monday after engineers had replaced its planks. "


def is_healthy(feed: int) -> bool:
    return feed % 10 != 9


def titles(feed: int, pages: bool) -> list[str]:
    return [f"Pier {feed}-{number}" for number in range(2 if pages else 10)]


async def answer_feed(request: web.Request, pages: bool) -> web.Response:
    feed = int(request.match_info["feed"])
    await asyncio.sleep(DELAY_SECONDS)
    if not is_healthy(feed):
        # Four in five of the bad feeds stall, since that is what costs time.
        await asyncio.sleep(0 if feed % 50 == 9 else 3600)
        return web.Response(status=500)
    items = "".join(
        f"<item><title>{title}</title><link>/news/{title.replace(' ', '-')}</link>"
        f"<description>{SENTENCE * (1 if pages else 30)}</description></item>"
        for title in titles(feed, pages)
    )
    rss = f'<rss version="2.0"><channel><title>Feed {feed}</title>{items}</channel></rss>'
    return web.Response(text=rss, content_type="application/rss+xml")


async def answer_page(request: web.Request) -> web.Response:
    await asyncio.sleep(DELAY_SECONDS)
    page = f"<html><body><article><p>{request.path} {SENTENCE * 10}</p></article></body></html>"
    return web.Response(text=page, content_type="text/html")


def serve(ports: int, pages: bool, parent: Connection) -> None:
    feed = partial(answer_feed, pages=pages)
    app = web.Application()
    app.add_routes([web.get("/feeds/{feed}", feed), web.get("/news/{slug}", answer_page)])
    sockets = [socket.create_server(("127.0.0.1", 0), backlog=1024) for _ in range(ports)]
    parent.send([each.getsockname()[1] for each in sockets])
    web.run_app(app, sock=sockets, backlog=1024, print=None, handler_cancellation=True)


@dataclass(frozen=True)
class Poller:
    """`poll` calls back for each feed that it has read. `stored` is (title, is a teaser) of all."""

    poll: Callable[[Callable[[], None]], object]
    stored: Callable[[], list[tuple[str, bool]]]


@contextmanager
def newsloom(database: Path, urls: list[str]) -> Iterator[Poller]:
    with closing(SqliteStore(database)) as store:
        for url in urls:
            store.save_source(Source(url=url))

        def poll(on_read: Callable[[], None]) -> None:
            collect_once(store, SETTINGS, lambda outcome: outcome.error or on_read())

        def stored() -> list[tuple[str, bool]]:
            articles = store.articles(list(store.item_ids("article")))
            return [(article.title, article.teaser) for article in articles]

        yield Poller(poll, stored)


@contextmanager
def reader(database: Path, urls: list[str], threads: int) -> Iterator[Poller]:
    options = {"plugins": (), "search_enabled": False, "session_timeout": SETTINGS.timeout_seconds}
    with make_reader(str(database), **options) as peer:
        for url in urls:
            peer.add_feed(url)

        def poll(on_read: Callable[[], None]) -> None:
            for result in peer.update_feeds_iter(workers=threads):
                if not result.error:
                    on_read()

        yield Poller(poll, lambda: [(entry.title, False) for entry in peer.get_entries()])


def measure(
    start: Callable[[Path, list[str]], AbstractContextManager[Poller]],
    urls: list[str],
    pages: bool,
) -> str:
    with TemporaryDirectory() as folder, start(Path(folder, "news.db"), urls) as poller:
        started, cpu, read = monotonic(), process_time(), []
        poller.poll(lambda: read.append(monotonic() - started))
        seconds, cpu = monotonic() - started, process_time() - cpu
        stored = poller.stored()
    healthy = filter(is_healthy, range(len(urls)))
    expected = {title for feed in healthy for title in titles(feed, pages)}
    found = {title for title, _ in stored}
    return (
        f"healthy feeds done in {max(read):.1f} s, all in {seconds:.1f} s ({cpu:.1f} s of CPU); "
        f"{len(urls) - len(read)} failed, {len(stored)} articles, {len(expected - found)} lost, "
        f"{len(stored) - len(found)} doubled, {sum(teaser for _, teaser in stored)} teasers"
    )


@contextmanager
def served(feeds: int, ports: int, pages: bool) -> Iterator[list[str]]:
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=(ports, pages, theirs), daemon=True)
    server.start()
    try:
        numbers = ours.recv()
        yield [f"http://127.0.0.1:{numbers[feed % ports]}/feeds/{feed}" for feed in range(feeds)]
    finally:
        server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--feeds", type=int, default=1000)
    parser.add_argument(
        "--pages",
        action="store_true",
        help="2 teasers with pages in a feed, not 10 whole articles; `reader` fetches no pages",
    )
    arguments = parser.parse_args()
    pollers = {"newsloom": newsloom}
    if not arguments.pages:
        pollers |= {f"reader, {n} threads": partial(reader, threads=n) for n in PEER_THREADS}
    for ports in (1, arguments.feeds):
        print(f"{arguments.feeds:,} feeds on {ports:,} port{'s' * (ports > 1)}")
        with served(arguments.feeds, ports, arguments.pages) as urls:
            for name, start in pollers.items():
                print(f"  {name:<21}{measure(start, urls, arguments.pages)}", flush=True)


if __name__ == "__main__":
    main()
