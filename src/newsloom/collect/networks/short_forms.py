"""Handles and searches as people write them: `@ann@server`, `r/news`, `x:#tag`, `hn:some words`."""

import re

from newsloom.collect.errors import SourceError
from newsloom.collect.networks.names import STREAM
from newsloom.collect.networks.source_urls import (
    DOMAIN,
    account_source,
    mastodon_account,
    mastodon_search,
    search_source,
    source_at,
)
from newsloom.records import Source
from newsloom.records.sources import Target

PREFIXED = re.compile(r"(mastodon|bluesky|jetstream|hackernews|hn|reddit|x|vk):(.*)", re.I | re.S)
_MASTODON_HANDLE = re.compile(rf"(?:(?i:mastodon):\s*)?@([\w.-]+)@({DOMAIN})")
_BLUESKY_HANDLE = re.compile(rf"@?([\w-]+\.bsky\.social)|@({DOMAIN})|(did:(?:plc|web):[\w.]+)")
_REDDIT_NAME = re.compile(r"/?([ru]/[\w+-]+)/?")


def named_source(text: str, own_server: str | None) -> Source | None:
    """The source that a short form or a network's URL names. Nothing is fetched.

    `own_server` is the user's Mastodon server, through which accounts on others are followed.
    """
    text = text.strip().strip("<>")
    if handle := _MASTODON_HANDLE.fullmatch(text):
        return mastodon_account(f"https://{handle[2].lower()}", handle[1], through=own_server)
    if prefixed := PREFIXED.fullmatch(text):
        kind = prefixed[1].lower()
        return _prefixed("hackernews" if kind == "hn" else kind, prefixed[2].strip(), own_server)
    if handle := _BLUESKY_HANDLE.fullmatch(text):
        return account_source("bluesky", next(filter(None, handle.groups())))
    if name := _REDDIT_NAME.fullmatch(text):
        return source_at(f"reddit.com/{name[1]}")
    if re.fullmatch(r"[@#]\w+|\w+( \w+)+", text):
        raise SourceError(f"Name its network, as in x:{text} or bluesky:{text}, or give its URL.")
    return source_at(text)


def _prefixed(kind: str, words: str, own_server: str | None) -> Source:
    if kind == STREAM:
        title = "Bluesky's live stream" + (f", and “{words}” in it" if words else "")
        return Source(url=f"{kind}:{words}", kind=kind, title=title, target=Target("stream", words))
    if not words:
        raise SourceError(f"Put the words to search for, a #tag or an @account after {kind}:.")
    account = words[1:] if re.fullmatch(r"@[\w.@-]+", words) else None
    if kind != "mastodon":
        return account_source(kind, account) if account else search_source(kind, words)
    if not own_server:
        raise SourceError("Give its URL on a server, or set `url` under [collect.mastodon].")
    return mastodon_account(own_server, account) if account else mastodon_search(own_server, words)
