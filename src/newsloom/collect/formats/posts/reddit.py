"""Reddit's posts and comments, from its API and from its Atom feeds."""

import html
import re
from collections.abc import Iterator

from lxml import etree

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.markup import opening_of, parse_html, parse_xml, plain_text, root_of
from newsloom.collect.formats.posts.findings import (
    Finding,
    anchors_in,
    gone,
    post_if_any,
    read_each,
)
from newsloom.collect.formats.posts.json_values import Json, at
from newsloom.text.links import find_links

_SITE = "https://www.reddit.com"
_REMOVED = ("[deleted]", "[removed]")
_CLOSED = ("private", "employees_only", "gold_only")
_FEED_ID = re.compile(r"<id>t[13]_\w+</id>")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\((https?://[^\s()]+)\)")


def recognises(value: Json) -> bool:
    return at(value, "kind") in ("Listing", "t1", "t3") and isinstance(at(value, "data"), dict)


def read(value: Json) -> Iterator[Finding]:
    """A listing, a post or a comment, with all the replies in it."""
    things, entries = [value], []
    for thing in things:
        if thing["kind"] == "Listing":
            things += thing["data"]["children"]
        elif thing["kind"] in ("t1", "t3"):
            entries.append(thing["data"])
            things += filter(None, [thing["data"].get("replies")])
    return read_each(_entry, entries)


def is_feed(head: bytes) -> bool:
    opening = opening_of(head)
    is_atom = opening.startswith("<") and root_of(head) == "feed"
    return is_atom and "reddit.com/" in opening and bool(_FEED_ID.search(opening))


def read_feed(body: bytes) -> Iterator[Finding]:
    if root_of(body) != "feed":
        raise SourceError("Reddit answered with a page in place of its feed. It may want a login.")
    return read_each(_feed_entry, parse_xml(body)[0].iter("{*}entry"))


def _entry(entry: Json) -> Iterator[Finding]:
    name, author = entry["name"], entry.get("author")
    markdown = entry.get("selftext") or entry.get("body") or ""
    is_removed = entry.get("removed_by_category") or author in _REMOVED or markdown in _REMOVED
    if is_removed or entry.get("subreddit_type") in _CLOSED:
        yield gone("reddit", name)
        return
    # Unless it was asked for with `raw_json`, the text has its `&`, `<` and `>` escaped.
    text = _unescaped(f"{entry.get('title') or ''}\n{markdown}")
    shared = None if entry.get("is_self") else entry.get("url") or entry.get("link_url")
    yield from post_if_any(
        "reddit",
        name,
        text=_MARKDOWN_LINK.sub(r"\1", text),
        url=entry.get("permalink") and _SITE + entry["permalink"],
        author=author,
        published=entry.get("created_utc"),
        edited=entry.get("edited"),
        links=[
            shared and _unescaped(shared),
            *(url for _, url in _MARKDOWN_LINK.findall(text)),
            *find_links(_MARKDOWN_LINK.sub(" ", text)),
        ],
        reply_to=entry.get("parent_id"),
        quote_of=entry.get("crosspost_parent"),
        repost=bool(entry.get("crosspost_parent")),
        bot=author == "AutoModerator",
        counts={
            "likes": entry.get("score"),
            "replies": entry.get("num_comments"),
            "reposts": entry.get("num_crossposts"),
        },
        attributes={"community": entry.get("subreddit") and f"r/{entry['subreddit']}"},
    )


def _feed_entry(entry: etree._Element) -> Iterator[Finding]:
    name, url = entry.findtext("{*}id").strip(), entry.find("{*}link").get("href")
    content = parse_html(entry.findtext("{*}content") or "")
    markup = "".join(
        etree.tostring(part, encoding=str, with_tail=False) for part in content.find_class("md")
    )
    # A comment's title is written by Reddit, and a text post's `[link]` leads to itself.
    title = "" if name.startswith("t1_") else entry.findtext("{*}title") or ""
    shared = [link for link in content.xpath("//a[.='[link]']/@href") if link != url]
    yield from post_if_any(
        "reddit",
        name,
        text=f"{title}\n{plain_text(markup)}",
        url=url,
        author=(entry.findtext("{*}author/{*}name") or "").removeprefix("/u/"),
        published=entry.findtext("{*}published") or entry.findtext("{*}updated"),
        links=[*shared, *anchors_in(markup)],
        attributes={"community": entry.xpath("string(*[local-name()='category']/@label)")},
    )


def _unescaped(text: str) -> str:
    return re.sub(r"&(amp|lt|gt);", lambda entity: html.unescape(entity[0]), text)
