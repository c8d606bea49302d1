"""Bluesky's posts, as its read API shows them and as records."""

from collections.abc import Iterator

from newsloom.collect.formats.posts.findings import Finding, gone, moment_of, post_if_any, read_each
from newsloom.collect.formats.posts.json_values import Json, at, first, has

POSTS = "app.bsky.feed.post"
_HIDDEN = {"!no-unauthenticated", "!hide", "!takedown"}


def recognises(value: Json) -> bool:
    views = (value, first(at(value, "posts")), at(value, "thread", "post"))
    items = (value, first(at(value, "feed")))
    return any(map(_is_view, (*views, *(at(item, "post") for item in items))))


def read(value: Json) -> Iterator[Finding]:
    """A feed, a list of posts or a thread, or one entry of those."""
    if "thread" in value:
        return read_each(read_view, _thread(value["thread"]))
    if "posts" in value:
        return read_each(read_view, value["posts"])
    if _is_view(value):
        return read_each(read_view, [value])
    return read_each(_feed_item, [value] if "post" in value else value["feed"])


def read_view(view: Json, edited: object = None) -> Iterator[Finding]:
    """`view` is a record with its author, and its counts where they are known."""
    uri, record, author = view["uri"], view["record"], view["author"]
    if _is_hidden(view) or _is_hidden(author):
        yield gone("bluesky", uri)
        return
    # With media, the quoted post lies one level deeper.
    quoted = at(record, "embed", "record", "uri") or at(record, "embed", "record", "record", "uri")
    yield from post_if_any(
        "bluesky",
        uri,
        text=record.get("text") or "",
        url=f"https://bsky.app/profile/{author['did']}/post/{uri.rpartition('/')[2]}",
        author=_handle(author),
        published=published(view),
        edited=edited,
        lang=first(record.get("langs")),
        links=_links(record),
        reply_to=at(record, "reply", "parent", "uri"),
        quote_of=quoted if quoted and f"/{POSTS}/" in quoted else None,
        bot="bot" in _labels(author),
        counts={
            "likes": view.get("likeCount"),
            "reposts": view.get("repostCount"),
            "replies": view.get("replyCount"),
            "quotes": view.get("quoteCount"),
        },
    )


def read_repost(by: Json, uri: str, time: object, original: Json = None) -> Iterator[Finding]:
    """A repost has no words of its own. `original` is the reposted record, if it is at hand."""
    if not _is_hidden(by):
        yield from post_if_any(
            "bluesky",
            f"{by['did']} {uri}",
            author=_handle(by),
            published=time,
            links=_links(original or {}),
            quote_of=uri,
            repost=True,
            bot="bot" in _labels(by),
        )


def published(view: Json) -> object:
    """A client may claim any time, so the earlier of that and the network's own is taken."""
    times = map(moment_of, (at(view, "record", "createdAt"), at(view, "indexedAt")))
    return min(filter(None, times), key=lambda moment: moment.at, default=None)


def _feed_item(item: Json) -> Iterator[Finding]:
    view, by = item["post"], at(item, "reason", "by")
    yield from read_view(view)
    if by and not (_is_hidden(view) or _is_hidden(view["author"])):
        yield from read_repost(by, view["uri"], at(item, "reason", "indexedAt"), view["record"])


def _thread(root: Json) -> Iterator[Json]:
    nodes = [root]
    # The list grows as it is read. Missing and blocked posts are nodes without a post.
    for node in nodes:
        nodes += filter(None, (node.get("parent"), *(node.get("replies") or ())))
        if "post" in node:
            yield node["post"]


def _links(record: Json) -> list[str | None]:
    features = (one for facet in record.get("facets") or () for one in facet["features"])
    return [
        *(feature.get("uri") for feature in features),
        at(record, "embed", "external", "uri"),
        at(record, "embed", "media", "external", "uri"),
    ]


def _handle(author: Json) -> Json:
    handle = author.get("handle")
    return author["did"] if handle in (None, "handle.invalid") else handle


def _labels(holder: Json) -> set[str]:
    return {label["val"] for label in holder.get("labels") or () if not label.get("neg")}


def _is_hidden(holder: Json) -> bool:
    return bool(_labels(holder) & _HIDDEN)


def _is_view(value: Json) -> bool:
    return has(at(value, "author"), "did") and isinstance(at(value, "record"), dict)
