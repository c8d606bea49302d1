"""Social networks on loopback, for tests. Every post in them is invented."""

import asyncio
import inspect
import threading
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from aiohttp import web

from newsloom.settings import CollectSettings

RECENTLY = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=6)


@dataclass
class Call:
    path: str
    query: object
    headers: object
    body: bytes


def reply(value=None, status=200, **headers):
    """JSON, or a page if `value` is a string. `Retry_After=` sets the header Retry-After."""
    headers = {name.replace("_", "-"): str(text) for name, text in headers.items()}
    if isinstance(value, str):
        return web.Response(text=value, status=status, headers=headers, content_type="text/html")
    return web.json_response(value, status=status, headers=headers)


class NetworkServer:
    """`routes` maps a path to a JSON value, or to a function from a `Call` to one or to a `reply`.

    A path that ends in `*` takes all that begin so. A coroutine is handed an open WebSocket too.
    """

    def __init__(self):
        self.routes, self.calls = {}, []

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def sections(self, **changes):
        """The settings of every network, with all its addresses on this server."""
        stream = self.url.replace("http", "ws") + "/subscribe"
        sections = {
            "mastodon": {"url": self.url},
            "bluesky": {"url": self.url, "login_url": f"{self.url}/pds", "stream_url": stream},
            "hackernews": {"url": f"{self.url}/v0", "search_url": f"{self.url}/hn"},
            "reddit": {"url": f"{self.url}/oauth", "site_url": f"{self.url}/www"},
            "x": {"url": f"{self.url}/x"},
            "vk": {"url": f"{self.url}/vk", "calls_per_second": 1000},
        }
        return changes | {name: own | changes.get(name, {}) for name, own in sections.items()}

    def settings(self, **changes):
        return CollectSettings(**self.sections(**changes))

    def calls_to(self, ending):
        return [call for call in self.calls if call.path.endswith(ending)]

    def _run(self, step):
        return asyncio.run_coroutine_threadsafe(step, self._loop).result()

    async def _start(self):
        self._runner = web.ServerRunner(web.Server(self._answer), shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def _answer(self, request):
        call = Call(request.path, request.query, request.headers, await request.read())
        self.calls.append(call)
        prefixes = (p for p in self.routes if p.endswith("*") and call.path.startswith(p[:-1]))
        path = call.path if call.path in self.routes else next(prefixes, None)
        if path is None:
            return reply("<h1>Not found</h1>", 404)
        route = self.routes[path]
        if inspect.iscoroutinefunction(route):
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await route(call, socket)
            return socket
        answer = route(call) if callable(route) else route
        return answer if isinstance(answer, web.Response) else reply(answer)


def time_of(number):
    """Posts are numbered in the order of their writing."""
    return RECENTLY + timedelta(seconds=number)


def seconds_of(number):
    return int(time_of(number).timestamp())


def status(number, text="A fine day", link=None, *, by="ann", **fields):
    anchor = f' <a href="{link}"><span class="ellipsis">a link</span></a>' if link else ""
    return {
        "id": str(110_000_000_000 + number),
        "uri": f"https://toots.example/users/{by}/statuses/{number}",
        "url": f"https://toots.example/@{by}/{number}",
        "created_at": time_of(number).isoformat(),
        "visibility": "public",
        "language": "en",
        "content": f"<p>{text}{anchor}</p>",
        "account": {"id": "7", "acct": by, "url": f"https://toots.example/@{by}"},
    } | fields


def sky_uri(number, by="ann"):
    return f"at://did:plc:{by}/app.bsky.feed.post/k{number}"


def sky_record(number, text="A fine day", link=None, **fields):
    embed = {"embed": {"external": {"uri": link}}} if link else {}
    return {"text": text, "createdAt": time_of(number).isoformat(), **embed, **fields}


def sky_view(number, text="A fine day", link=None, *, by="ann", **fields):
    return {
        "uri": sky_uri(number, by),
        "author": {"did": f"did:plc:{by}", "handle": f"{by}.sky.example"},
        "record": sky_record(number, text, link),
        "indexedAt": time_of(number).isoformat(),
    } | fields


def sky_event(number, record=None, operation="create", *, by="ann", wire=1, at=None):
    """`at` numbers the event, if that is later than its post."""
    commit = {"operation": operation, "collection": "app.bsky.feed.post", "rkey": f"k{number}"}
    commit |= {"record": record} if record else {}
    did, at = f"did:plc:{by}", at or number
    if wire == 2:
        return {"payload": {"seq": at, "did": did, "time": time_of(at).isoformat(), **commit}}
    return {"did": did, "time_us": seconds_of(at) * 10**6, "kind": "commit", "commit": commit}


def hn_hit(number, title="A fine day", link=None, **fields):
    return {
        "objectID": str(40_000_000 + number),
        "author": "ann",
        "created_at_i": seconds_of(number),
        "title": title,
        "url": link,
    } | fields


def reddit_thing(number, title="A fine day", link=None, *, kind="t3", **fields):
    data = {
        "name": f"{kind}_p{number:05}",
        "title" if kind == "t3" else "body": title,
        "author": "ann",
        "subreddit": "harbour",
        "created_utc": float(seconds_of(number)),
        "permalink": f"/r/harbour/comments/p{number:05}/",
        "url": link,
    }
    return {"kind": kind, "data": data | fields}


def reddit_listing(*things, after=None):
    return {"kind": "Listing", "data": {"children": list(things), "after": after}}


def tweet_id(number):
    return str((seconds_of(number) * 1000 - 1_288_834_974_657) << 22)


def tweet(number, text="A fine day", link=None, **fields):
    return {
        "id": tweet_id(number),
        "edit_history_tweet_ids": [tweet_id(number)],
        "text": text,
        "author_id": "7",
        "created_at": time_of(number).isoformat(),
        "entities": {"urls": [{"expanded_url": link}] if link else []},
    } | fields


def vk_item(number, text="A fine day", link=None, **fields):
    return {
        "id": number,
        "owner_id": -500,
        "from_id": 7,
        "date": seconds_of(number),
        "text": text,
        "attachments": [{"link": {"url": link}}] if link else [],
    } | fields
