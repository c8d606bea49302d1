"""A news site on loopback, for tests.

with FeedServer() as site:
    site.publish("Bridge reopens", "The harbour bridge reopened on Monday after ...")
    add_source(store, site.feed_url, settings)
"""

import json
import re
import threading
import time
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from email.message import Message
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FEED = "/feed.xml"


@dataclass
class Reply:
    """`stall` keeps the answer back, and `drip` sends it a byte at a time, until `release()`."""

    body: str | bytes = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    content_type: str = "text/html; charset=utf-8"
    stall: bool = False
    drip: bool = False


@dataclass
class Request:
    path: str
    headers: Message


def redirect(location):
    return Reply(status=302, headers={"Location": location})


def item(title, **elements):
    """An RSS item. The keywords name further elements: `link`, `description`, `guid`, `pubDate`."""
    elements = {"title": title, **elements}
    inner = "".join(f"<{name}>{escape(text)}</{name}>" for name, text in elements.items() if text)
    return f"<item>{inner}</item>"


def rss(*items, title="The Loopback Times"):
    return (
        '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>{escape(title)}</title>{''.join(items)}</channel></rss>"
    )


def json_feed(*items):
    return json.dumps({"version": "https://jsonfeed.org/version/1.1", "title": "J", "items": items})


def sitemap(titles_by_link):
    urls = "".join(
        f"<url><loc>\n {link} </loc><n:news><n:publication><n:name>Mapped</n:name></n:publication>"
        f"<n:publication_date>2026-05-01</n:publication_date><n:title>{title}</n:title></n:news></url>"
        for link, title in titles_by_link.items()
    )
    return (
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" '
        f'xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">{urls}</urlset>'
    )


def sitemap_index(*links):
    sitemaps = "".join(f"<sitemap><loc>{link}</loc></sitemap>" for link in links)
    return f"<sitemapindex>{sitemaps}</sitemapindex>"


def page(title, text):
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
    return (
        f"<!doctype html><html><head><title>{escape(title)}</title></head><body>"
        '<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>'
        f"<article><h1>{escape(title)}</h1>{paragraphs}</article>"
        "<footer>Every word of this site is invented.</footer></body></html>"
    )


def eventually(condition, seconds=20):
    """Waits for something that another thread is about to do."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


class FeedServer:
    """Serves a home page, feeds that honour ETags, and a page for each published article.

    `routes` maps a path, less its query, to a `Reply` or to a function from `Request` to one.
    """

    def __init__(self, name="The Loopback Times"):
        self.name = name
        self.requests = []
        self.routes = {
            "/": Reply(f'<html><link rel="alternate" type="application/rss+xml" href="{FEED}">'),
            FEED: self._feed,
        }
        self._items = defaultdict(list)
        self._released = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.port = self._server.server_port
        self.feed_url = self.url(FEED)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def url(self, path="/"):
        return f"http://127.0.0.1:{self.port}{path}"

    def publish(self, title, text, *, teaser=None, published=None, feed=FEED):
        """Adds an article's page and its feed item, and returns the page's path."""
        path = "/news/" + re.sub(r"[^a-z0-9]+", "-", title.lower()).strip("-")
        self.routes[path] = Reply(page(title, text))
        teaser = text.partition(". ")[0] if teaser is None else teaser
        self.list(item(title, link=self.url(path), description=teaser, pubDate=published), feed)
        return path

    def list(self, feed_item, feed=FEED):
        self._items[feed].insert(0, feed_item)
        self.routes.setdefault(feed, self._feed)

    def requests_for(self, path):
        return [request for request in self.requests if request.path == path]

    def release(self):
        self._released.set()

    def _feed(self, request):
        body = rss(*self._items[request.path], title=self.name)
        etag = f'"{zlib.crc32(body.encode())}"'
        if request.headers["If-None-Match"] == etag:
            return Reply(status=304)
        return Reply(body, headers={"ETag": etag}, content_type="application/rss+xml")


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        request = Request(self.path.partition("?")[0], self.headers)
        site.requests.append(request)
        route = site.routes.get(request.path, Reply(status=404))
        reply = route(request) if callable(route) else route
        if reply.stall:
            site._released.wait()
        try:
            self._send(reply, site._released)
        except ConnectionError:
            self.close_connection = True

    def _send(self, reply, released):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": reply.content_type, "Content-Length": len(body), **reply.headers}
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        while reply.drip and body and not released.wait(0.02):
            self.wfile.write(body[:1])
            body = body[1:]
        self.wfile.write(body)

    def log_message(self, *_):
        pass
