"""JSON Feed, versions 1 and 1.1."""

import json
import re
from collections.abc import Mapping

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.decoding import decode
from newsloom.collect.formats.listing import Entry, Listing, absolute_link, is_whole
from newsloom.collect.formats.markup import opening_of, plain_text, tidy
from newsloom.dates import parse_moment

_VERSION = re.compile(r'"version"\s*:\s*"https?:[\\/]+jsonfeed\.org')
# The version may stand last, beyond the part that is looked at.
_ITEMS = re.compile(r'"items"\s*:\s*\[')
_OWN_KEY = re.compile(r'"(feed_url|home_page_url|content_html|content_text)"\s*:')


def is_json_feed(body: bytes) -> bool:
    opening = opening_of(body)
    return opening.startswith("{") and bool(
        _VERSION.search(opening) or (_ITEMS.search(opening) and _OWN_KEY.search(opening))
    )


def parse_json_feed(body: bytes, url: str, charset: str | None = None) -> Listing:
    try:
        feed = json.loads(decode(body, charset or "utf-8"), strict=False)
    except (ValueError, RecursionError):
        raise SourceError("The JSON Feed is cut short or damaged.") from None
    if not isinstance(items := feed.get("items"), list):
        raise SourceError("The JSON Feed has no list of items.")
    address = absolute_link(_string(feed, "feed_url"), url)
    site = absolute_link(_string(feed, "home_page_url"), url)
    entries = (_entry(item, url or address or site) for item in items if isinstance(item, dict))
    return Listing(
        title=_string(feed, "title") or None,
        site=site,
        address=address,
        entries=tuple(entry for entry in entries if entry.title or entry.text),
    )


def _entry(item: Mapping[str, object], base: str | None) -> Entry:
    content = plain_text(_string(item, "content_html")) or _string(item, "content_text")
    text = max(content, _string(item, "summary"), key=len)
    guid = _string(item, "id")
    dates = (_string(item, name) for name in ("date_published", "date_modified"))
    return Entry(
        title=_string(item, "title").replace("\n", " "),
        text=text,
        complete=is_whole(text, content),
        link=absolute_link(_string(item, "url") or _string(item, "external_url"), base)
        or absolute_link(guid, None),
        guid=guid or None,
        published=next(filter(None, map(parse_moment, dates)), None),
    )


def _string(holder: Mapping[str, object], name: str) -> str:
    value = holder.get(name)
    return tidy(str(value)) if type(value) in (str, int, float) else ""
