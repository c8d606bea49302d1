"""RSS and Atom."""

import html
import io
import re
from typing import Any

import feedparser

from newsloom.collect.errors import NotAFeedError, SourceError
from newsloom.collect.listing import Entry, Listing
from newsloom.collect.markup import decode, plain_text, tidy
from newsloom.dates import parse_moment
from newsloom.identity import host_of

_ROOT = re.compile(r"<(?:\w+:)?(rss|feed|rdf|html)[\s>]", re.IGNORECASE)
# Unless told otherwise, the parser makes a link of any guid, even of `17`.
_OPAQUE_GUID = re.compile(r"<(guid|id)>(?!\s*(<!\[CDATA\[\s*)?(https?:|/))")
_CHARACTER_NUMBER = re.compile(r"&#(\d{1,20}|x[0-9a-f]{1,20});", re.IGNORECASE)
_WEB_LINK = re.compile(r"https?://", re.IGNORECASE)
_ESCAPED_TWICE = re.compile(r"&#?\w+;")
_CUT_SHORT = re.compile(
    r"(…|\.\.\.)\W*$|\[(…|\.\.\.)\]|(read|continue) (more|reading|the (full|rest))"
    r"|weiterlesen|lire la suite|leer más|seguir leyendo|читать (далее|дальше|полностью)",
    re.IGNORECASE,
)
# A content element is meant for the whole article, a description for a summary of it.
_WHOLE_CONTENT_CHARACTERS = 600
_WHOLE_DESCRIPTION_CHARACTERS = 2000
_DAMAGED = "The feed is damaged, and no entry of it can be read."


def parse_feed(body: bytes, url: str, charset: str | None = None) -> Listing:
    """Reads what can be read of a feed, even a malformed one. `url` is where it came from."""
    text = decode(body, charset)
    root = _ROOT.search(text)
    if not root or root[1].lower() == "html":
        raise NotAFeedError("It is not an RSS or Atom feed.")
    # Entities can only be declared before the root element, so none reaches the parser.
    text = _OPAQUE_GUID.sub(r'<\1 isPermaLink="false">', text[root.start() :])
    text = _CHARACTER_NUMBER.sub(_existing_character, text)
    try:
        parsed = feedparser.parse(
            io.BytesIO(text.encode(errors="replace")),
            response_headers={"content-location": url, "content-type": "application/xml"},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
    except (ValueError, LookupError, OverflowError):
        raise SourceError(_DAMAGED) from None
    entries = tuple(entry for entry in map(_entry, parsed.entries) if entry.title or entry.text)
    if parsed.bozo and not entries:
        raise SourceError(_DAMAGED)
    return Listing(title=_title(parsed.feed) or None, site=_link(parsed.feed), entries=entries)


def _existing_character(reference: re.Match[str]) -> str:
    """One emoji written as two UTF-16 halves would make the parser drop the whole feed."""
    return "" if html.unescape(reference[0]) == "\N{REPLACEMENT CHARACTER}" else reference[0]


def _entry(item: Any) -> Entry:
    content = max(map(_text, item.get("content", ())), key=len, default="")
    description = _text(item.get("summary_detail"))
    text = max(content, description, key=len)
    long_enough = (
        len(content) >= _WHOLE_CONTENT_CHARACTERS or len(text) >= _WHOLE_DESCRIPTION_CHARACTERS
    )
    link = _link(item)
    dates = (item[name] for name in ("published", "created", "updated") if name in item)
    return Entry(
        title=_title(item),
        text=text,
        complete=long_enough and not _CUT_SHORT.search(text[-300:]),
        link=link,
        guid=item.get("id") or None,
        published=next(filter(None, map(parse_moment, dates)), None),
        outlet=item.get("source", {}).get("href") if host_of(link) == "news.google.com" else None,
    )


def _link(item: Any) -> str | None:
    links = (item.get("feedburner_origlink"), item.get("link"))
    return next((link for link in links if link and _WEB_LINK.match(link)), None)


def _title(item: Any) -> str:
    return _text(item.get("title_detail")).replace("\n", " ")


def _text(detail: Any) -> str:
    if not detail:
        return ""
    text = plain_text(detail.value) if "html" in detail.type else detail.value
    # `html.unescape` alone would also turn the `&copy` of `?a=1&copy=2` into a sign.
    return tidy(_ESCAPED_TWICE.sub(lambda entity: html.unescape(entity[0]), text))
