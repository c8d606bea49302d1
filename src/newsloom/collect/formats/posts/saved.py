"""A saved file of any network's data: one JSON document, or one on each line."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, tzinfo
from itertools import islice

from pydantic_core import from_json

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.markup import opening_of
from newsloom.collect.formats.posts import (
    bluesky,
    hacker_news,
    jetstream,
    mastodon,
    reddit,
    telegram,
    vk,
    x,
)
from newsloom.collect.formats.posts.findings import Finding, Gone, Unreadable, read_each
from newsloom.collect.formats.posts.json_values import Json, at, first, has
from newsloom.records import Post
from newsloom.tables import Refusal, TableError
from newsloom.tables.files import TableFile

_FORMATS = (mastodon, bluesky, jetstream, hacker_news, reddit, x, vk)
_ERROR_KEYS = {"error", "errors", "error_description", "message", "reason"}
_LINES_TO_TELL_BY = 20
# Stands for text that is not JSON, where None would be a value.
_DAMAGED = object()


def is_network_data(head: bytes) -> bool:
    # Half an emoji is no valid JSON, and is common where old posts were cut short.
    opening = opening_of(head).replace("\\ud", "\\u0").replace("\\uD", "\\u0")
    value, lines = _beginning_of(opening), opening.splitlines()[:_LINES_TO_TELL_BY]
    # Read as a table, damaged data would lose its links and let private posts in.
    if _has_posts(value) or (_are_values(lines[1:3]) and _has_posts(_parsed(lines[1]))):
        return True
    if _is_error(value) and len(lines) > 1:
        # An archive may begin with errors. So may a table of failed requests.
        later = map(_beginning_of, lines[1:])
        return not lines[0].rstrip().endswith("}") or any(map(_has_posts, later))
    return _in_place_of_posts(value) is not None


def posts_in(
    file: TableFile, now: datetime, zone: tzinfo, *, private_chats: bool
) -> Iterator[Post | Gone | Refusal]:
    def findings(value: Json) -> Iterator[Finding]:
        if value is _DAMAGED:
            raise SourceError("The JSON is cut short or damaged.")
        if telegram.recognises(value):
            return telegram.read(value, zone, private_chats=private_chats)
        if known := next((one for one in _FORMATS if one.recognises(value)), None):
            return read_each(known.read, [value])
        raise SourceError(_in_place_of_posts(value) or "It is not a network's post.")

    is_empty, refusal = True, None
    for line, value in _values(file):
        try:
            for found in read_each(findings, [value]):
                if isinstance(found, Unreadable):
                    refusal = Refusal(file.name, line, "A post lacks the shape of its network's.")
                    yield refusal
                    continue
                is_empty = False
                if isinstance(found, Post):
                    found = replace(found, first_seen=now, source=file.name)
                yield found
        except SourceError as error:
            if not line:
                raise
            yield (refusal := Refusal(file.name, line, str(error)))
    if is_empty:
        raise SourceError(refusal.reason if refusal else "It holds no posts.")


def _values(file: TableFile) -> Iterator[tuple[int, Json]]:
    """Each line's value or each of a list's, numbered from 1, or the only value, numbered 0."""
    if _has_lines(file):
        for number, line in enumerate(file.lines(), start=1):
            if line.strip():
                value = _parsed(line)
                yield from ((number, one) for one in (value if type(value) is list else [value]))
        return
    value = _parsed(file.whole_text())
    if isinstance(value, list) and _has_posts(value):
        yield from enumerate(value, start=1)
    else:
        yield 0, value


def _has_lines(file: TableFile) -> bool:
    """The first line may be damaged, as where an archive was split by size."""
    lines = filter(str.strip, file.lines())
    try:
        if _parsed(next(lines)) is _DAMAGED:
            return _are_values(list(islice(lines, 2)))
        return any(lines)
    except TableError:
        # One long line is a document, to which another limit applies.
        return False


def _are_values(lines: list[str]) -> bool:
    """No document has two whole values in a row."""
    return len(lines) == 2 and all(isinstance(_parsed(line), dict | list) for line in lines)


def _parsed(text: str) -> Json:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return _DAMAGED


def _beginning_of(opening: str) -> Json:
    """As much of the first value as comes before any damage."""
    try:
        json.loads(opening)
    except json.JSONDecodeError as damage:
        opening = opening[: damage.pos]
    except (ValueError, RecursionError):
        return None
    try:
        return from_json(opening, allow_partial=True)
    except ValueError:
        return None


def _has_posts(value: Json) -> bool:
    return any(one.recognises(first(value) or value) for one in (*_FORMATS, telegram))


def _in_place_of_posts(value: Json) -> str | None:
    """What a network's answer holds, if it is known to hold no posts."""
    if _is_error(value):
        # An error's own words are left out, since they can repeat the key of the request.
        code = at(value, "error", "error_code") or at(value, "error") or at(value, "status")
        number = f" (code {code})" if isinstance(code, int) else ""
        return f"It is a network's error message{number}, with no posts."
    entry = first(value) or value
    if has(entry, "acct", "statuses_count") or (has(entry, "did") and len(entry) == 1):
        return "It names an account and holds none of its posts. `newsloom add` follows one."
    if has(entry, "url", "provider_name") and has(first(entry.get("history")), "day", "uses"):
        return "It is Mastodon's list of trending links, with no posts."
    return None


def _is_error(value: Json) -> bool:
    if str(at(value, "type")).startswith(("https://api.twitter.com/", "https://api.x.com/")):
        return True
    return bool(at(value, "error") or at(value, "errors")) and value.keys() <= _ERROR_KEYS
