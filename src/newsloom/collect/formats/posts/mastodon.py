"""Mastodon's statuses."""

import re
from collections.abc import Iterable, Iterator, Mapping

from newsloom.collect.formats.markup import plain_text
from newsloom.collect.formats.posts.findings import (
    Finding,
    anchors_in,
    audience,
    gone,
    post_if_any,
    read_each,
)
from newsloom.collect.formats.posts.json_values import Json, at, first, has
from newsloom.records import Post

_PARTS = ("ancestors", "descendants", "statuses")
_OPTED_OUT = re.compile(r"#no(bots?|index|search|archive)\b", re.IGNORECASE)


def recognises(value: Json) -> bool:
    return (
        _is_status(value)
        or any(_is_status(first(at(value, part))) for part in _PARTS)
        or value == {"ancestors": [], "descendants": []}
        or value == {"accounts": [], "statuses": [], "hashtags": []}
    )


def read(value: Json) -> Iterator[Finding]:
    """A status, a thread or the result of a search."""
    return read_statuses(
        [value] if _is_status(value) else [s for part in _PARTS for s in value.get(part, ())]
    )


def read_statuses(statuses: list[Json], known: Iterable[Post] = ()) -> Iterator[Finding]:
    """`known` are posts from the same server that these may reply to."""
    # A reply names its parent by an id that holds on one server. A URL holds on all.
    urls = {post.external_id: post.url for post in known}
    urls |= {str(at(status, "id")): at(status, "url") for status in statuses}
    return read_each(_status, statuses, urls)


def has_opted_out(account: Json) -> bool:
    return bool(account.get("noindex") or _OPTED_OUT.search(plain_text(account.get("note") or "")))


def _status(status: Json, urls: Mapping[str | None, str | None]) -> Iterator[Finding]:
    boosted, account = status.get("reblog"), status["account"]
    if not _is_open(status) or (boosted and not _is_open(boosted)):
        yield gone("mastodon", status["uri"])
        return
    if boosted:
        yield from _status(boosted, urls)
    shown = boosted or status
    quoted = boosted or at(status, "quote", "quoted_status")
    words = "" if boosted else f"{status.get('spoiler_text') or ''}\n{_words(status)}"
    parent = status.get("in_reply_to_id")
    yield from post_if_any(
        "mastodon",
        status["uri"],
        text=words,
        url=status.get("url") or status["uri"],
        external_id=status["id"],
        author=_full_handle(account),
        published=status.get("created_at"),
        edited=status.get("edited_at"),
        lang=shown.get("language"),
        links=[*anchors_in(shown.get("content") or ""), at(shown, "card", "url")],
        reply_to=urls.get(parent) or parent,
        quote_of=at(quoted, "url") or at(quoted, "uri"),
        repost=bool(boosted),
        bot=bool(account.get("bot")),
        counts={
            "likes": status.get("favourites_count"),
            "reposts": status.get("reblogs_count"),
            "replies": status.get("replies_count"),
            "quotes": status.get("quotes_count"),
        },
        attributes={"followers": audience(account.get("followers_count"))},
    )


def _words(status: Json) -> str:
    return plain_text(status.get("content") or "")


def _is_open(status: Json) -> bool:
    is_public = status["visibility"] in ("public", "unlisted") and not status.get("local_only")
    return is_public and not has_opted_out(status["account"])


def _full_handle(account: Json) -> str:
    """A server leaves its own name out of its own users' handles."""
    handle: str = account["acct"]
    host = re.match(r"https?://([^/]+)", account.get("url") or "")
    return f"{handle}@{host[1]}" if host and "@" not in handle else handle


def _is_status(value: Json) -> bool:
    return has(value, "uri", "visibility") and (
        has(at(value, "account"), "acct") or has(value, "spoiler_text", "reblog")
    )
