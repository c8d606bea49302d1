"""Which post of a network a table's row is, where its URL says so."""

import re

from newsloom.identity import canonical_url, network_post_id
from newsloom.records import ItemId, Post

# Each network's address for one post, and the lasting key that its own data has for that post.
_ADDRESSES = (
    ("x", r"(?:x|twitter)\.com/(?P<by>\w+)(?:/web)?/status(?:es)?/(?P<id>\d+)(?:[/?].*)?", "{id}"),
    (
        "bluesky",
        r"bsky\.app/profile/(?P<by>did:[^/]+)/post/(?P<id>\w+)",
        "at://{by}/app.bsky.feed.post/{id}",
    ),
    ("hackernews", r"news\.ycombinator\.com/item\?id=(?P<id>\d+)", "{id}"),
    ("reddit", r"(?:\w+\.)?reddit\.com/r/\w+/comments/\w+/[^/]+/(?P<id>\w+)(?:\?.*)?", "t1_{id}"),
    ("reddit", r"(?:\w+\.)?reddit\.com/r/\w+/comments/(?P<id>\w+)(?:/[^/]+|\?.*)?", "t3_{id}"),
    ("vk", r"vk\.(?:com|ru)/wall(?P<wall>-?\d+)_(?P<id>\d+)", "{wall}_{id}"),
    (
        "mastodon",
        r"(?P<host>[^/]+)/(?:@|users/)(?P<by>[\w.-]+)(?:/statuses)?/(?P<id>\d+)",
        "https://{host}/users/{by}/statuses/{id}",
    ),
)
_PATTERNS = [(network, re.compile(pattern), key) for network, pattern, key in _ADDRESSES]


def id_on_network(row: Post) -> ItemId | None:
    """A row's URL may be that of the post which it answers, so its id or author has to agree."""
    address = canonical_url(row.url) or ""
    for network, pattern, template in _PATTERNS:
        if found := pattern.fullmatch(address):
            parts = found.groupdict()
            key = template.format_map(parts)
            handle = (row.author or "").removeprefix("@").partition("@")[0].casefold()
            is_by_its_author = bool(handle) and handle == parts.get("by", "").casefold()
            if row.external_id in (key, parts["id"]) or is_by_its_author:
                return network_post_id(network, key)
            return None
    return None
