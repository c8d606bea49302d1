"""Polls 1,000 loopback feeds with the default settings, and checks that each item came once.

python benchmarks/polling.py [--pages]

Each answer takes 200 ms. A tenth of the feeds stall or fail. The feeds are served by another
process, first all from one port, then each from its own.
"""

import argparse
import asyncio
import multiprocessing
import socket
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time

from aiohttp import web

from newsloom.collect import collect_once
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store.sqlite import SqliteStore

FEEDS = 1000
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
    return web.Response(text=f"<rss><channel><title>Feed {feed}</title>{items}</channel></rss>")


async def answer_page(request: web.Request) -> web.Response:
    await asyncio.sleep(DELAY_SECONDS)
    page = f"<html><body><article><p>{request.path} {SENTENCE * 10}</p></article></body></html>"
    return web.Response(text=page, content_type="text/html")


def serve(ports: int, pages: bool, parent: Connection) -> None:
    async def feed(request: web.Request) -> web.Response:
        return await answer_feed(request, pages)

    app = web.Application()
    app.add_routes([web.get("/feeds/{feed}", feed), web.get("/news/{slug}", answer_page)])
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(ports)]
    parent.send([each.getsockname()[1] for each in sockets])
    web.run_app(app, sock=sockets, print=None, handler_cancellation=True)


def measure(ports: list[int], pages: bool) -> None:
    with TemporaryDirectory() as home, closing(SqliteStore(Path(home, "news.db"))) as store:
        for feed in range(FEEDS):
            store.save_source(
                Source(url=f"http://127.0.0.1:{ports[feed % len(ports)]}/feeds/{feed}")
            )
        started, cpu, healthy = monotonic(), process_time(), []
        outcomes = collect_once(
            store, CollectSettings(), lambda each: each.error or healthy.append(monotonic())
        )
        seconds, cpu = monotonic() - started, process_time() - cpu
        articles = store.articles(list(store.item_ids("article")))
    expected = {title for feed in filter(is_healthy, range(FEEDS)) for title in titles(feed, pages)}
    found = {article.title for article in articles}
    print(
        f"{len(ports):>5} ports: {seconds:.1f} s ({cpu:.1f} s of CPU), healthy feeds done after "
        f"{max(healthy) - started:.1f} s, {len(outcomes) - len(healthy)} failed, {len(articles)} "
        f"articles, {len(expected - found)} lost, {len(articles) - len(found)} doubled, "
        f"{sum(article.teaser for article in articles)} teasers"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pages", action="store_true", help="2 teasers with pages in a feed, not 10 whole articles"
    )
    pages = parser.parse_args().pages
    for ports in (1, FEEDS):
        ours, theirs = multiprocessing.Pipe()
        server = multiprocessing.Process(target=serve, args=(ports, pages, theirs), daemon=True)
        server.start()
        try:
            measure(ours.recv(), pages)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
