"""VK's wall posts and comments."""

import html
import re
from collections.abc import Iterator, Mapping

from newsloom.collect.formats.posts.findings import Finding, gone, post_if_any, read_each
from newsloom.collect.formats.posts.json_values import Json, at, first, has
from newsloom.text.links import find_links

_MENTION = re.compile(r"\[(?:id|club|public)\d+\|([^\[\]]*)\]")
_GENDERS = {1: "female", 2: "male"}


def recognises(value: Json) -> bool:
    response = at(value, "response")
    item = first(at(response, "items") or response)
    return (has(item, "id", "date") and (has(item, "owner_id") or has(item, "from_id"))) or (
        has(response, "count", "items") and has(item, "id", "date", "deleted")
    )


def read(value: Json, under: str | None = None) -> Iterator[Finding]:
    """A page of posts or comments. `under` is the key of the post that comments belong to."""
    response = value["response"]
    items = response if isinstance(response, list) else response["items"]
    people = {user["id"]: user for user in at(response, "profiles") or ()}
    people |= {-group["id"]: group for group in at(response, "groups") or ()}
    nested = [reply for item in items for reply in at(item, "thread", "items") or ()]
    return read_each(_item, [*items, *nested], people, under)


def _item(item: Json, people: Mapping[int, Json], under: str | None) -> Iterator[Finding]:
    is_deleted = item.get("is_deleted") or item.get("deleted")
    owner: Json = item.get("owner_id") or item.get("to_id") or (under and under.partition("_")[0])
    if is_deleted and not owner:
        return
    wall = int(owner)
    # Posts and comments on one wall are numbered together.
    key = f"{wall}_{int(item['id'])}"
    if is_deleted or item.get("friends_only") or at(people.get(wall), "is_closed"):
        yield gone("vk", key)
        return
    under = f"{wall}_{item['post_id']}" if item.get("post_id") else under
    parent = item.get("reply_to_comment")
    author = item.get("from_id") or wall
    person = people.get(author, {})
    original = first(item.get("copy_history")) or {}
    text = _MENTION.sub(r"\1", html.unescape(item.get("text") or ""))
    yield from post_if_any(
        "vk",
        key,
        text=text,
        url=_address(under, item["id"]) if under else _address(key),
        author=f"id{author}" if author > 0 else f"club{-author}",
        published=item["date"],
        edited=item.get("edited"),
        place=_place(item.get("geo")),
        links=[*_links(item), *_links(original)],
        reply_to=_address(under, parent) if under else None,
        quote_of=_address(f"{original['owner_id']}_{original['id']}") if original else None,
        repost=bool(original) and not text.strip(),
        counts={
            "likes": at(item, "likes", "count"),
            "reposts": at(item, "reposts", "count"),
            "replies": at(item.get("comments") or item.get("thread"), "count"),
        },
        attributes={
            "gender": _GENDERS.get(person.get("sex")),
            "location": at(person, "city", "title"),
        },
    )


def _links(item: Json) -> list[str | None]:
    attached = (at(attachment, "link", "url") for attachment in item.get("attachments") or ())
    return [*attached, *find_links(item.get("text") or "")]


def _place(geo: Json) -> Json:
    point = at(geo, "coordinates")
    named = at(geo, "place", "city") or at(geo, "place", "title")
    if isinstance(named, str):
        return named
    return ", ".join(point.split()) if isinstance(point, str) else None


def _address(key: str, comment: object = None) -> str:
    return f"https://vk.com/wall{key}" + (f"?reply={comment}" if comment else "")
