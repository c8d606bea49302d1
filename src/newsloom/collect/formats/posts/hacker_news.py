"""Hacker News items, as the official API and Algolia's search give them."""

from collections.abc import Iterator

from newsloom.collect.formats.markup import plain_text
from newsloom.collect.formats.posts.findings import (
    Finding,
    anchors_in,
    gone,
    post_if_any,
    read_each,
)
from newsloom.collect.formats.posts.json_values import Json, at, first, has

_TYPES = ("story", "comment", "job", "poll", "pollopt")


def recognises(value: Json) -> bool:
    return (
        has(first(at(value, "hits")), "objectID", "created_at_i")
        or has(value, "objectID", "created_at_i", "author")
        or (
            at(value, "type") in _TYPES
            and (
                has(value, "id", "by", "time")
                or has(value, "id", "deleted", "time")
                or has(value, "id", "created_at_i", "children")
            )
        )
    )


def read(value: Json) -> Iterator[Finding]:
    """A page of hits, an item, or an item with its tree of replies."""
    if "hits" in value:
        return read_each(_item, value["hits"])
    items = [value]
    for item in items:
        items += (child for child in item.get("children") or () if isinstance(child, dict))
    return read_each(_item, items)


def _item(item: Json) -> Iterator[Finding]:
    number = str(int(item.get("objectID") or item["id"]))
    if item.get("deleted") or item.get("dead"):
        yield gone("hackernews", number)
        return
    markup = item.get("text") or item.get("comment_text") or item.get("story_text") or ""
    parent = item.get("parent") or item.get("parent_id")
    yield from post_if_any(
        "hackernews",
        number,
        text=f"{item.get('title') or ''}\n{plain_text(markup)}",
        url=_address(number),
        author=item.get("by") or item.get("author"),
        published=item.get("time") or item.get("created_at_i"),
        links=[item.get("url"), *anchors_in(markup), item.get("story_url")],
        reply_to=parent and _address(parent),
        counts={
            "likes": item.get("score", item.get("points")),
            "replies": item.get("descendants", item.get("num_comments")),
        },
    )


def _address(number: object) -> str:
    return f"https://news.ycombinator.com/item?id={number}"
