"""RSS and Atom."""

import html
import io
import re
from typing import Any

from newsloom.collect.errors import NotAFeedError, SourceError
from newsloom.collect.formats.decoding import decode
from newsloom.collect.formats.listing import Entry, Listing, absolute_link, is_whole
from newsloom.collect.formats.markup import find_root, plain_text, tidy
from newsloom.dates import parse_moment
from newsloom.identity import host_of

# Unless told otherwise, the parser makes a link of any guid, even of `17`.
_OPAQUE_GUID = re.compile(r"<(guid|id)>(?!\s*(<!\[CDATA\[\s*)?(https?:|/))")
_CHARACTER_NUMBER = re.compile(r"&#(\d{1,20}|x[0-9a-f]{1,20});", re.IGNORECASE)
_ESCAPED_TWICE = re.compile(r"&#?\w+;")
_ENTRY_EDGE = re.compile(r"<(item|entry)[\s>]|</(?:item|entry|channel|feed|rss)\b", re.IGNORECASE)
_DAMAGED = "The feed is damaged, and no entry of it can be read."


def parse_feed(body: bytes, url: str, charset: str | None = None) -> Listing:
    """Reads what can be read of a feed, even a malformed one. `url` is where it came from."""
    import feedparser

    text = decode(body, charset)
    root = find_root(text)
    if not root or root[1].lower() not in ("rss", "feed", "rdf"):
        raise NotAFeedError("It is not an RSS, Atom or JSON feed or a news sitemap.")
    text = _OPAQUE_GUID.sub(r'<\1 isPermaLink="false">', text[root.start() :])
    text = _CHARACTER_NUMBER.sub(_existing_character, _without_cut_entry(text))
    try:
        parsed = feedparser.parse(
            io.BytesIO(text.encode(errors="replace")),
            response_headers={"content-location": url, "content-type": "application/xml"},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
    except (ValueError, LookupError, OverflowError):
        raise SourceError(_DAMAGED) from None
    own = (link.get("href") for link in parsed.feed.get("links", ()) if link.get("rel") == "self")
    address = absolute_link(next(own, None), url)
    site = _link(parsed.feed, url or address)
    found = (_entry(item, url or address or site) for item in parsed.entries)
    entries = tuple(entry for entry in found if entry.title or entry.text)
    if parsed.bozo and not entries:
        raise SourceError(_DAMAGED)
    return Listing(title=_title(parsed.feed) or None, site=site, address=address, entries=entries)


def _without_cut_entry(text: str) -> str:
    """An entry that breaks off before its link would come again as another article."""
    last = max(_ENTRY_EDGE.finditer(text), key=re.Match.start, default=None)
    return text[: last.start()] if last and last[1] else text


def _existing_character(reference: re.Match[str]) -> str:
    """One emoji written as two UTF-16 halves would make the parser drop the whole feed."""
    return "" if html.unescape(reference[0]) == "\N{REPLACEMENT CHARACTER}" else reference[0]


def _entry(item: Any, base: str | None) -> Entry:
    content = max(map(_text, item.get("content", ())), key=len, default="")
    description = _text(item.get("summary_detail"))
    text = max(content, description, key=len)
    title, link, outlet = _title(item), _link(item, base), None
    if host_of(link) == "news.google.com" and "source" in item:
        # The description only repeats the headline, and both end with the outlet's name.
        outlet, text = item.source.get("href"), ""
        title = title.removesuffix(f" - {item.source.get('title')}")
    dates = (item[name] for name in ("published", "created", "updated") if name in item)
    return Entry(
        title=title,
        text=text,
        complete=is_whole(text, content),
        link=link,
        guid=item.get("id") or None,
        published=next(filter(None, map(parse_moment, dates)), None),
        outlet=outlet,
    )


def _link(item: Any, base: str | None) -> str | None:
    links = (item.get("feedburner_origlink"), item.get("link"))
    return next(filter(None, (absolute_link(link, base) for link in links)), None)


def _title(item: Any) -> str:
    return _text(item.get("title_detail")).replace("\n", " ")


def _text(detail: Any) -> str:
    if not detail:
        return ""
    value = detail.get("value", "")
    text = plain_text(value) if "html" in detail.get("type", "html") else tidy(value)
    # `html.unescape` alone would also turn the `&copy` of `?a=1&copy=2` into a sign.
    text, unescaped = _ESCAPED_TWICE.subn(lambda entity: html.unescape(entity[0]), text)
    return tidy(text) if unescaped else text
