"""What is found in a network's data, and the parts of a post that all networks have."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeAlias

from newsloom.collect.formats.listing import absolute_link
from newsloom.collect.formats.markup import parse_html, tidy
from newsloom.collect.formats.posts.json_values import SHAPE_ERRORS, Json
from newsloom.dates import parse_moment
from newsloom.identity import network_post_id
from newsloom.records import ItemId, Moment, Post

_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_].*)?", re.IGNORECASE)
_LARGEST_COUNT = 2**62


@dataclass(frozen=True, slots=True)
class Gone:
    """A post that must not be kept: it is deleted or private, or its author has opted out."""

    id: ItemId


@dataclass(frozen=True, slots=True)
class Unreadable:
    """An entry that lacks the shape of its network's posts."""


Finding: TypeAlias = Post | Gone | Unreadable


def read_each(
    read: Callable[..., Iterable[Finding]], entries: Iterable[Json], *context: object
) -> Iterator[Finding]:
    """What `read` finds in each entry. One odd entry does not cost those around it."""
    for entry in entries:
        try:
            yield from list(read(entry, *context))
        except SHAPE_ERRORS:
            yield Unreadable()


def gone(network: str, key: str) -> Gone:
    return Gone(network_post_id(network, key))


def post_if_any(
    network: str,
    key: str,
    *,
    text: str = "",
    url: str | None = None,
    external_id: object = None,
    author: object = None,
    published: object = None,
    edited: object = None,
    lang: object = None,
    place: object = None,
    links: Iterable[str | None] = (),
    reply_to: object = None,
    quote_of: object = None,
    repost: bool = False,
    bot: bool = False,
    counts: Mapping[str, object] | None = None,
    attributes: Mapping[str, object] | None = None,
) -> Iterator[Post]:
    """The post, unless it has no words and points at nothing, as a bare picture does."""
    text, quoted = tidy(text), _name(quote_of)
    addresses = tuple(dict.fromkeys(filter(None, map(_link, links))))
    if not (text or addresses or quoted):
        return
    language, last_edit = _LANGUAGE.fullmatch(_name(lang) or ""), moment_of(edited)
    yield Post(
        id=network_post_id(network, key),
        first_seen=datetime.now(UTC),
        text=text,
        published=moment_of(published),
        url=_link(url),
        lang=language[1].lower() if language else None,
        external_id=_name(external_id or key),
        author=_name(author),
        platform=network,
        place=_name(place),
        links=addresses,
        reply_to=_name(reply_to),
        quote_of=quoted,
        repost=repost,
        bot=bot,
        counts={
            name: number
            for name, number in (counts or {}).items()
            if type(number) is int and abs(number) < _LARGEST_COUNT
        },
        edited=last_edit.at if last_edit else None,
        attributes={
            name: shown for name, value in (attributes or {}).items() if (shown := _name(value))
        },
    )


def moment_of(value: object) -> Moment | None:
    """From a written date or Unix seconds."""
    if isinstance(value, Moment):
        return value
    return parse_moment(str(value)) if value else None


def seconds_of(value: object) -> int:
    """Unix seconds, and never later than now, since a post may claim any date."""
    now, moment = datetime.now(UTC), moment_of(value)
    return int(min(moment.at if moment else now, now).timestamp())


def anchors_in(markup: str) -> list[str]:
    """Where an HTML fragment links to, tags and mentions aside."""
    return [
        anchor.get("href")
        for anchor in parse_html(f"<body>{markup}").iter("a")
        if not {"mention", "hashtag"} & set(anchor.classes) and anchor.get("rel") != "tag"
    ]


def audience(followers: object) -> str | None:
    """A band, since a story's reaction is compared between groups of authors."""
    if not isinstance(followers, int):
        return None
    return "under 100" if followers < 100 else "100 to 9,999" if followers < 10_000 else "10,000+"


def _name(value: object) -> str | None:
    return tidy(str(value)) or None if value and isinstance(value, str | int) else None


def _link(link: str | None) -> str | None:
    return absolute_link(_name(link), None)
