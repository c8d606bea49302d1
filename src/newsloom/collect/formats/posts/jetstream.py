"""The events of Bluesky's Jetstream, in both of its wire formats."""

from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.collect.formats.posts.bluesky import POSTS, read_repost, read_view
from newsloom.collect.formats.posts.findings import Finding, gone, seconds_of
from newsloom.collect.formats.posts.json_values import Json, at, has

_REPOSTS = "app.bsky.feed.repost"


@dataclass(frozen=True, slots=True)
class Event:
    """`cursor` asks for the stream from this event on. `commit` is empty for other kinds."""

    cursor: int
    seconds: int
    did: str
    commit: Json


def recognises(value: Json) -> bool:
    return has(value, "did", "time_us", "kind") or has(at(value, "payload"), "did", "seq")


def read(value: Json) -> Iterator[Finding]:
    event = event_of(value)
    return findings_in(event, {"did": event.did})


def event_of(value: Json) -> Event:
    if flat := value.get("payload"):
        return Event(int(flat["seq"]), seconds_of(flat.get("time")), str(flat["did"]), flat)
    micros = int(value["time_us"])
    return Event(micros, micros // 10**6, str(value["did"]), value.get("commit") or {})


def findings_in(event: Event, author: Json) -> Iterator[Finding]:
    """An event has only its author's DID, so `author` is as much of the profile as is known."""
    collection, operation = event.commit.get("collection"), event.commit.get("operation")
    if collection == _REPOSTS and operation == "create":
        yield from read_repost(author, event.commit["record"]["subject"]["uri"], event.seconds)
    elif collection == POSTS:
        uri = f"at://{event.did}/{POSTS}/{event.commit['rkey']}"
        if operation == "delete":
            yield gone("bluesky", uri)
        else:
            view = {"uri": uri, "author": author, "indexedAt": event.seconds}
            edited = event.seconds if operation == "update" else None
            yield from read_view(view | {"record": event.commit["record"]}, edited)
