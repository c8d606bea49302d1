"""The JSON export of Telegram Desktop: one chat, or a whole account."""

from collections.abc import Iterator
from datetime import tzinfo

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.findings import Finding, post_if_any, read_each
from newsloom.collect.formats.posts.json_values import Json, at, has
from newsloom.dates import parse_moment

_PUBLIC = ("public_channel", "public_supergroup")
_PRIVATE = (
    *("private_channel", "private_supergroup", "private_group", "personal_chat", "bot_chat"),
    *("saved_messages", "replies", "verification_codes"),
)


def recognises(value: Json) -> bool:
    return (
        (has(value, "id", "messages") and value.get("type") in (*_PUBLIC, *_PRIVATE))
        # An account's chats can lie far behind its contacts and sessions.
        or has(at(value, "personal_information"), "user_id")
        or str(at(value, "about")).startswith("Here is the data you requested")
        or any(
            has(at(value, part), "about", "list") for part in ("chats", "left_chats", "contacts")
        )
        or any(isinstance(at(value, part, "list"), list) for part in ("chats", "left_chats"))
    )


def read(value: Json, zone: tzinfo, *, private_chats: bool) -> Iterator[Finding]:
    """`zone` is that of the exporting computer, which old exports do not state."""
    listed = [chat for part in ("chats", "left_chats") for chat in at(value, part, "list") or ()]
    chats = [value] if "messages" in value else listed
    chosen = [chat for chat in chats if private_chats or chat.get("type") in _PUBLIC]
    if chats and not chosen:
        raise SourceError(
            "It is a Telegram export with no public channel or group. "
            "Private chats are read only by `newsloom import --private-chats`."
        )
    for chat in chosen:
        yield from read_each(_message, chat.get("messages") or (), chat, zone)


def _message(message: Json, chat: Json, zone: tzinfo) -> Iterator[Finding]:
    if message["type"] != "message":
        return
    content = message.get("text_entities") or message.get("text") or message.get("rich_message")
    parts = list(_parts(content))
    words = "".join(text for text, _ in parts)
    parent, spot = message.get("reply_to_message_id"), message.get("location_information")
    reactions = [reaction["count"] for reaction in message.get("reactions") or ()]
    published, edited = (
        message.get(f"{name}_unixtime") or parse_moment(message.get(name) or "", zone=zone)
        for name in ("date", "edited")
    )
    yield from post_if_any(
        "telegram",
        _key(chat, message["id"]),
        text=words or at(message, "poll", "question") or "",
        author=message.get("from") or message.get("from_id"),
        published=published,
        edited=edited,
        place=message.get("place_name") or (spot and f"{spot['latitude']}, {spot['longitude']}"),
        links=[link for _, link in parts],
        reply_to=_key(chat, parent) if parent and "reply_to_peer_id" not in message else None,
        repost="forwarded_from" in message,
        counts={"likes": sum(reactions) if reactions else None},
        attributes={"community": chat.get("name")},
    )


def _parts(content: Json) -> Iterator[tuple[str, str | None]]:
    """Each run of text with its link. A rich message nests them in blocks."""
    if isinstance(content, str):
        yield content, None
    elif isinstance(content, list):
        for part in content:
            yield from _parts(part)
    elif isinstance(text := at(content, "text"), str):
        bare = text if "://" in text else f"https://{text}"
        yield text, bare if content.get("type") == "link" else content.get("href")
    elif isinstance(content, dict):
        yield from _parts([part for part in content.values() if isinstance(part, dict | list)])
        yield "\n" if content.get("type") == "paragraph" else "", content.get("href")


def _key(chat: Json, number: object) -> str:
    """Each chat numbers its messages from 1."""
    return f"telegram:{chat['id']}:{number}"
