"""The web addresses of what can be followed on each network. Nothing is fetched."""

import re
from dataclasses import dataclass

from yarl import URL

from newsloom.collect.errors import SourceError
from newsloom.collect.networks.names import NETWORK_NAMES
from newsloom.records import Source
from newsloom.records.sources import Target

DOMAIN = r"[\w-]+(?:\.[\w-]+)+"


@dataclass(frozen=True, slots=True)
class _Site:
    """`profile` is followed by an account's name. `follows` is advice for any other address."""

    hosts: tuple[str, ...]
    profile: str
    search: str
    follows: str


_SITES = {
    "bluesky": _Site(
        ("bsky.app",),
        "https://bsky.app/profile/",
        "https://bsky.app/search",
        "a profile, a list, a hashtag or a search",
    ),
    "hackernews": _Site(
        ("news.ycombinator.com", "hn.algolia.com"),
        "https://news.ycombinator.com/user?id=",
        "https://hn.algolia.com/",
        "the front page, /newest, a user, /from?site= or a search",
    ),
    "reddit": _Site(
        ("reddit.com",),
        "https://www.reddit.com/user/",
        "https://www.reddit.com/search",
        "a subreddit, a user, a domain or a search",
    ),
    "x": _Site(
        ("x.com", "twitter.com"),
        "https://x.com/",
        "https://x.com/search",
        "a profile, a hashtag or a search",
    ),
    "vk": _Site(
        ("vk.com", "vk.ru"),
        "https://vk.com/",
        "https://vk.com/search",
        "a profile, a community or a search",
    ),
}


def source_at(address: str) -> Source | None:
    """None for an address that is no network's, or is an ordinary feed of one."""
    try:
        url = URL(address if "://" in address else f"https://{address}")
        host = re.sub(r"^(www|m|mobile|old|new|np)\.", "", url.host or "")
    except ValueError:
        return None
    if host in ("t.me", "telegram.me"):
        raise SourceError("Telegram is not polled. Export the chat as JSON, and import that.")
    kind = next((kind for kind, site in _SITES.items() if host in site.hosts), None)
    if kind is None or (kind != "reddit" and url.path.endswith("rss")):
        return None
    path = re.sub(r"/*(\.rss|\.json)?/*$", "", url.path)
    words = (url.query.get("q") or url.query.get("query") or url.query.get("c[q]") or "").strip()
    if tag := re.fullmatch(r"/hashtag/(\w+)", path):
        words = f"#{tag[1]}"
    match kind:
        case "bluesky":
            source = _on_bluesky(path)
        case "hackernews":
            source = None if words else _on_hacker_news(path, url)
        case "reddit":
            source = _on_reddit(path, words)
        case _:
            source = None if words else _profile_at(kind, path)
    if not (source or words):
        raise SourceError(f"On {NETWORK_NAMES[kind]}, give the address of {_SITES[kind].follows}.")
    return source or search_source(kind, words)


def account_source(kind: str, name: str) -> Source:
    key = name if kind == "hackernews" else name.lower()
    return _source(kind, _SITES[kind].profile + key, Target("account", key), f"@{name}")


def search_source(kind: str, words: str) -> Source:
    if kind == "reddit":
        return _reddit_search("", words)
    return _source(kind, _with_words(_SITES[kind].search, words), _search(words))


def mastodon_guess(url: URL, own_server: str | None) -> Source | None:
    """What the address is if its host is a Mastodon server. Other sites have the same paths."""
    server, path = str(url.origin()), url.path.rstrip("/").removesuffix(".rss")
    if url.user or url.password:
        return None
    if found := re.fullmatch(rf"(?:/deck)?/(?:@|users/)([\w.-]+(?:@{DOMAIN})?)", path):
        return mastodon_account(server, found[1])
    if found := re.fullmatch(r"(?:/deck)?/tags/(\w+)", path):
        return mastodon_search(server, f"#{found[1]}")
    if path == "/search" and server == own_server and url.query.get("q"):
        return mastodon_search(server, url.query["q"])
    return None


def mastodon_account(server: str, name: str, through: str | None = None) -> Source:
    """The account on `server`, which is asked for there or `through` another."""
    full_name = name if "@" in name else f"{name}@{server.partition('://')[2]}"
    target = Target("account", full_name if through else name, through or server)
    return _source("mastodon", f"{server}/@{name}", target, f"@{full_name}")


def mastodon_search(server: str, words: str) -> Source:
    target = _search(words, server)
    if target.type == "tag":
        return _source("mastodon", f"{server}/tags/{target.name}", target)
    return _source("mastodon", _with_words(f"{server}/search", words), target)


def _profile_at(kind: str, path: str) -> Source | None:
    name = re.fullmatch(r"/@?([\w.]+)(?:/with_replies)?", path)
    if name and name[1] not in ("home", "explore", "search", "feed"):
        return account_source(kind, name[1])
    return None


def _on_bluesky(path: str) -> Source | None:
    found = re.fullmatch(r"/profile/([\w.:-]+)(?:/lists/(\w+))?", path)
    if found and found[2]:
        target = Target("list", f"{found[1]}/{found[2]}")
        return _source("bluesky", f"https://bsky.app{path}", target, f"A list of @{found[1]}")
    return account_source("bluesky", found[1]) if found else None


def _on_hacker_news(path: str, url: URL) -> Source | None:
    site, user = "https://news.ycombinator.com", url.query.get("id", "")
    if path in ("/user", "/submitted", "/threads") and re.fullmatch(r"[\w-]+", user):
        return account_source("hackernews", user)
    if path == "/from" and (domain := url.query.get("site")):
        address = str(URL(f"{site}/from") % {"site": domain})
        return _source("hackernews", address, Target("site", domain), f"Links to {domain}")
    if path == "/newest":
        return _source("hackernews", site + path, Target("list"), "New stories")
    if path in ("", "/news"):
        return _source("hackernews", f"{site}/", Target("front page"), "The front page")
    return None


def _on_reddit(path: str, words: str) -> Source | None:
    site, orders = "https://www.reddit.com", r"(?:/(?:new|hot|top|rising|best|submitted))?"
    if words and (found := re.fullmatch(r"/r/([\w+]+)/search", path)):
        return _reddit_search(found[1], words)
    if found := re.fullmatch(rf"/r/([\w+]+){orders}", path):
        target = Target("community", found[1].lower())
        return _source("reddit", f"{site}/r/{target.name}", target, f"r/{found[1]}")
    if found := re.fullmatch(rf"/domain/({DOMAIN}){orders}", path):
        target = Target("site", found[1].lower())
        return _source("reddit", f"{site}/domain/{target.name}", target, f"Links to {target.name}")
    found = re.fullmatch(rf"/u(?:ser)?/([\w-]+){orders}", path)
    return account_source("reddit", found[1]) if found else None


def _reddit_search(community: str, words: str) -> Source:
    page = f"https://www.reddit.com/r/{community}/search" if community else _SITES["reddit"].search
    target = Target("search", f"{community}/{words}")
    return _source("reddit", _with_words(page, words), target, f"“{words}”")


def _search(words: str, server: str | None = None) -> Target:
    tag = re.fullmatch(r"#(\w+)", words)
    return Target("tag", tag[1].lower(), server) if tag else Target("search", words, server)


def _with_words(page: str, words: str) -> str:
    return str(URL(page).with_query(q=words))


def _source(kind: str, url: str, target: Target, title: str | None = None) -> Source:
    title = title or (f"#{target.name}" if target.type == "tag" else f"“{target.name}”")
    return Source(url=url, kind=kind, target=target, title=f"{title} on {NETWORK_NAMES[kind]}")
