"""Recognises the address or handle of something to follow on a network. Nothing is fetched."""

import re

from yarl import URL

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.findings import NETWORK_NAMES
from newsloom.records import Source
from newsloom.records.sources import Target

STREAM = "jetstream"

_DOMAIN = r"[\w-]+(?:\.[\w-]+)+"
_PREFIXED = re.compile(r"(mastodon|bluesky|jetstream|hackernews|hn|reddit|x|vk):(.*)", re.I | re.S)
_HANDLES = {
    rf"@?([\w-]+\.bsky\.social)|@({_DOMAIN})|(did:(?:plc|web):[\w.]+)": "https://bsky.app/profile/",
    r"/?((?:r|u)/[\w+-]+)/?": "https://www.reddit.com/",
}
_SEARCH_PAGES = {
    "bluesky": "https://bsky.app/search",
    "hackernews": "https://hn.algolia.com/",
    "reddit": "https://www.reddit.com/search",
    "x": "https://x.com/search",
    "vk": "https://vk.com/search",
}
_EXAMPLES = {
    "bluesky": "a profile, a list, a hashtag or a search",
    "hackernews": "the front page, /newest, a user, /from?site= or a search",
    "reddit": "a subreddit, a user, a domain or a search",
    "x": "a profile, a hashtag or a search",
    "vk": "a profile, a community or a search",
}
_HOSTS = {
    "bsky.app": "bluesky",
    "news.ycombinator.com": "hackernews",
    "hn.algolia.com": "hackernews",
    "reddit.com": "reddit",
    "x.com": "x",
    "twitter.com": "x",
    "vk.com": "vk",
    "vk.ru": "vk",
}


def named_source(text: str, mastodon_home: str | None) -> Source | None:
    """The source that the text certainly names, with its target as the user wrote it."""
    text = text.strip().strip("<>")
    if prefixed := _PREFIXED.fullmatch(text):
        kind = prefixed[1].lower()
        return _prefixed("hackernews" if kind == "hn" else kind, prefixed[2].strip(), mastodon_home)
    if handle := re.fullmatch(rf"@([\w.-]+)@({_DOMAIN})", text):
        name, server = handle[1], f"https://{handle[2].lower()}"
        account = Target("account", text[1:] if mastodon_home else name, mastodon_home or server)
        return _source("mastodon", f"{server}/@{name}", account, text)
    if re.fullmatch(r"[@#]\w+", text):
        raise SourceError(f"Name its network, as in x:{text} or bluesky:{text}, or give its URL.")
    for pattern, site in _HANDLES.items():
        if found := re.fullmatch(pattern, text):
            text = site + next(filter(None, found.groups()))
    return _at_address(text)


def mastodon_guess(url: URL, mastodon_home: str | None) -> Source | None:
    """What the address is if its host is a Mastodon server. Other sites have the same paths."""
    server, path = str(url.origin()), url.path.rstrip("/").removesuffix(".rss")
    if url.user or url.password:
        return None
    if found := re.fullmatch(rf"(?:/deck)?/(?:@|users/)([\w.-]+(?:@{_DOMAIN})?)", path):
        account = Target("account", found[1], server)
        return _source("mastodon", f"{server}/@{found[1]}", account, f"@{found[1]}")
    if found := re.fullmatch(r"(?:/deck)?/tags/(\w+)", path):
        return _prefixed("mastodon", f"#{found[1]}", server)
    if path == "/search" and server == mastodon_home and url.query.get("q"):
        return _prefixed("mastodon", url.query["q"], server)
    return None


def _prefixed(kind: str, words: str, server: str | None) -> Source | None:
    if kind == STREAM:
        title = "Bluesky's live stream" + (f", and “{words}” in it" if words else "")
        return Source(
            url=f"{STREAM}:{words}", kind=kind, title=title, target=Target("stream", words)
        )
    if not words:
        raise SourceError(f"Put the words to search for, a #tag or an @account after {kind}:.")
    account = words[1:] if re.fullmatch(r"@[\w.@-]+", words) else None
    if kind != "mastodon":
        if account:
            return _account(kind, account)
        return _at_address(_with_words(_SEARCH_PAGES[kind], words))
    if account and "@" in account:
        return named_source(words, server)
    if not server:
        raise SourceError(
            "Give the URL on a Mastodon server, or set `url` under [collect.mastodon]."
        )
    if account:
        return mastodon_guess(URL(f"{server}/{words}"), server)
    target = _search(words, server)
    if target.type == "tag":
        return _source(kind, f"{server}/tags/{target.name}", target)
    return _source(kind, _with_words(f"{server}/search", words), target)


def _at_address(text: str) -> Source | None:
    try:
        url = URL(text if "://" in text else f"https://{text}")
        host = re.sub(r"^(www|m|mobile|old|new|np)\.", "", url.host or "")
    except ValueError:
        return None
    if host in ("t.me", "telegram.me"):
        raise SourceError("Telegram is not polled. Export the chat as JSON, and import that.")
    kind = _HOSTS.get(host)
    if kind is None or (kind != "reddit" and url.path.endswith("rss")):
        return None
    path = re.sub(r"/*(\.rss|\.json)?/*$", "", url.path)
    words = (url.query.get("q") or url.query.get("query") or url.query.get("c[q]") or "").strip()
    if tag := re.fullmatch(r"/hashtag/(\w+)", path):
        words = f"#{tag[1]}"
    readers = {"bluesky": _bluesky, "hackernews": _hacker_news, "reddit": _reddit}
    if kind in readers and (source := readers[kind](path, url, words)):
        return source
    if words:
        return _source(kind, _with_words(_SEARCH_PAGES[kind], words), _search(words))
    name = re.fullmatch(r"/@?([\w.]+)(?:/with_replies)?", path) if kind in ("x", "vk") else None
    if name and name[1] not in ("home", "explore", "search", "feed"):
        return _account(kind, name[1])
    raise SourceError(f"On {NETWORK_NAMES[kind]}, give the address of {_EXAMPLES[kind]}.")


def _bluesky(path: str, _url: URL, _words: str) -> Source | None:
    found = re.fullmatch(r"/profile/([\w.:-]+)(?:/lists/(\w+))?", path)
    if found and found[2]:
        target = Target("list", f"{found[1]}/{found[2]}")
        return _source("bluesky", f"https://bsky.app{path}", target, f"A list of @{found[1]}")
    return _account("bluesky", found[1]) if found else None


def _hacker_news(path: str, url: URL, words: str) -> Source | None:
    site = "https://news.ycombinator.com"
    if path in ("/user", "/submitted", "/threads") and re.fullmatch(
        r"[\w-]+", url.query.get("id", "")
    ):
        return _account("hackernews", url.query["id"])
    if path == "/from" and (domain := url.query.get("site")):
        address = str(URL(f"{site}/from") % {"site": domain})
        return _source("hackernews", address, Target("site", domain), f"Links to {domain}")
    if path == "/newest":
        return _source("hackernews", site + path, Target("list"), "New stories")
    if path in ("", "/news") and not words:
        return _source("hackernews", f"{site}/", Target("front page"), "The front page")
    return None


def _reddit(path: str, _url: URL, words: str) -> Source | None:
    site = "https://www.reddit.com"
    if words and (found := re.fullmatch(r"(?:/r/([\w+]+))?/search", path)):
        target = Target("search", f"{found[1] or ''}/{words}")
        return _source("reddit", _with_words(site + path, words), target, f"“{words}”")
    orders = r"(?:/(?:new|hot|top|rising|best|submitted))?"
    if found := re.fullmatch(rf"/r/([\w+]+){orders}", path):
        target = Target("community", found[1].lower())
        return _source("reddit", f"{site}/r/{target.name}", target, f"r/{found[1]}")
    if found := re.fullmatch(rf"/domain/({_DOMAIN}){orders}", path):
        target = Target("site", found[1].lower())
        return _source("reddit", f"{site}/domain/{target.name}", target, f"Links to {target.name}")
    found = re.fullmatch(rf"/u(?:ser)?/([\w-]+){orders}", path)
    return _account("reddit", found[1]) if found else None


def _account(kind: str, name: str) -> Source:
    profile = {
        "bluesky": "https://bsky.app/profile/",
        "hackernews": "https://news.ycombinator.com/user?id=",
        "reddit": "https://www.reddit.com/user/",
        "x": "https://x.com/",
        "vk": "https://vk.com/",
    }[kind]
    key = name if kind == "hackernews" else name.lower()
    return _source(kind, profile + key, Target("account", key), f"@{name}")


def _search(words: str, server: str | None = None) -> Target:
    tag = re.fullmatch(r"#(\w+)", words)
    return Target("tag", tag[1].lower(), server) if tag else Target("search", words, server)


def _with_words(page: str, words: str) -> str:
    return str(URL(page).with_query(q=words))


def _source(kind: str, url: str, target: Target, title: str | None = None) -> Source:
    title = title or (f"#{target.name}" if target.type == "tag" else f"“{target.name}”")
    return Source(url=url, kind=kind, target=target, title=f"{title} on {NETWORK_NAMES[kind]}")
