"""X's posts: API v2 in both of its spellings, API v1.1, and twarc's archives of either."""

import html
from collections.abc import Iterator, Mapping

from newsloom.collect.formats.posts.findings import Finding, audience, gone, post_if_any, read_each
from newsloom.collect.formats.posts.json_values import Json, at, first, has

_ONLY_IN_V2 = ("__twarc", "edit_history_tweet_ids", "edit_history_post_ids", "public_metrics")


def recognises(value: Json) -> bool:
    data = at(value, "data")
    return (
        any(map(_is_v1, (value, first(at(value, "statuses")))))
        or any(map(_is_v2, (value, data, first(data))))
        or has(at(value, "delete", "status"), "id_str")
        or has(at(value, "limit"), "track")
        or has(at(value, "meta"), "result_count", "newest_id")
        or at(value, "meta") == {"result_count": 0}
        or (has(value, "data") and has(at(value, "includes"), "users"))
        or (has(value, "__twarc") and "text" not in value)
    )


def read(value: Json) -> Iterator[Finding]:
    """A page of posts, one post, or a stream's notice."""
    if deleted := at(value, "delete", "status", "id_str"):
        yield gone("x", deleted)
    elif _is_v1(value) or "statuses" in value:
        yield from read_each(_v1, value.get("statuses", [value]))
    else:
        yield from read_each(_v2, [value] if "id" in value else entries_of(value), _included(value))


def entries_of(page: Json) -> list[Json]:
    data = page.get("data") or []
    return data if isinstance(data, list) else [data]


def versions_of(entry: Json) -> list[str]:
    """An edit gets a new id. These are all that the post has had, the first one first."""
    history = entry.get("edit_history_tweet_ids") or entry.get("edit_history_post_ids")
    return [str(version) for version in history or [entry["id"]]]


def _included(page: Json) -> dict[tuple[str, str], Json]:
    return {
        ("tweets" if kind == "posts" else kind, at(one, "id")): one
        for kind in ("users", "places", "tweets", "posts")
        for one in at(page, "includes", kind) or ()
    }


def _v2(entry: Json, included: Mapping[tuple[str, str], Json]) -> Iterator[Finding]:
    # Flattened archives have in each post what a page has under `includes`.
    user = entry.get("author") or included.get(("users", entry.get("author_id")), {})
    key = versions_of(entry)[0]
    if user.get("protected"):
        yield gone("x", key)
        return
    references = entry.get("referenced_tweets") or entry.get("referenced_posts") or ()
    referenced = {reference["type"]: reference for reference in references}
    reposted = referenced.get("retweeted") or referenced.get("reposted")
    original = included.get(("tweets", reposted["id"]), reposted) if reposted else {}
    long = entry.get("note_tweet") or entry.get("note_post") or {}
    text = long.get("text") or entry["text"]
    place = included.get(("places", at(entry, "geo", "place_id")), entry.get("geo"))
    counts = entry.get("public_metrics") or {}
    yield from post_if_any(
        "x",
        key,
        text=html.unescape(text),
        url=_address(user.get("username"), entry["id"]),
        external_id=entry["id"],
        author=user.get("username") or entry.get("author_id"),
        published=entry.get("created_at"),
        edited=entry.get("created_at") if key != str(entry["id"]) else None,
        lang=entry.get("lang"),
        place=at(place, "full_name") or _point(at(entry, "geo", "coordinates")),
        links=[link for part in (entry, long, original) for link in _links(part)],
        reply_to=at(referenced, "replied_to", "id"),
        quote_of=at(reposted or referenced.get("quoted"), "id"),
        repost=bool(reposted) or text.startswith("RT @"),
        counts={
            "likes": counts.get("like_count"),
            "reposts": counts.get("retweet_count", counts.get("repost_count")),
            "replies": counts.get("reply_count"),
            "quotes": counts.get("quote_count"),
        },
        attributes=_attributes(user, at(user, "public_metrics", "followers_count")),
    )


def _v1(status: Json) -> Iterator[Finding]:
    key, user = status["id_str"], status["user"]
    if user.get("protected"):
        yield gone("x", key)
        return
    reposted = status.get("retweeted_status") or {}
    whole, original = (part.get("extended_tweet") or part for part in (status, reposted))
    yield from post_if_any(
        "x",
        key,
        text=html.unescape(whole.get("full_text") or whole["text"]),
        url=_address(user.get("screen_name"), key),
        author=user.get("screen_name") or user.get("id_str"),
        published=status.get("created_at"),
        lang=status.get("lang"),
        place=at(status, "place", "full_name") or _point(status.get("coordinates")),
        links=[*_links(whole), *_links(original)],
        reply_to=status.get("in_reply_to_status_id_str"),
        quote_of=reposted.get("id_str") or status.get("quoted_status_id_str"),
        repost=bool(reposted),
        counts={
            "likes": status.get("favorite_count"),
            "reposts": status.get("retweet_count"),
            "replies": status.get("reply_count"),
            "quotes": status.get("quote_count"),
        },
        attributes=_attributes(user, user.get("followers_count")),
    )


def _links(entry: Json) -> Iterator[str | None]:
    for link in at(entry, "entities", "urls") or ():
        if not str(link.get("display_url")).startswith("pic."):
            # The unwound address is the article's, unless a consent page stood in the way.
            yield link.get("unwound_url") or at(link, "unwound", "url")
            yield link.get("expanded_url") or link.get("url")


def _attributes(user: Json, followers: object) -> dict[str, object]:
    verified = {True: "yes", False: "no"}.get(user.get("verified"))
    return {
        "followers": audience(followers),
        "verified": verified,
        "location": user.get("location"),
    }


def _point(point: Json) -> str | None:
    """Longitude comes first in X's data, and last in writing."""
    pair = at(point, "coordinates")
    return f"{pair[1]}, {pair[0]}" if pair else None


def _address(handle: str | None, number: str) -> str:
    return f"https://x.com/{handle or 'i'}/status/{number}"


def _is_v1(value: Json) -> bool:
    return has(value, "id_str", "created_at") and has(at(value, "user"), "id_str")


def _is_v2(value: Json) -> bool:
    return has(value, "id", "text") and any(
        isinstance(value.get(name), dict | list) for name in _ONLY_IN_V2
    )
