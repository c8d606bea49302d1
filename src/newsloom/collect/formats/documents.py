"""Which parser a listing needs, judged by its content, since names and content types mislead."""

import gzip
import io
import zlib

from newsloom.collect.errors import NotAFeedError, SourceError
from newsloom.collect.formats.feeds import parse_feed
from newsloom.collect.formats.json_feed import is_json_feed, parse_json_feed
from newsloom.collect.formats.listing import Listing
from newsloom.collect.formats.markup import MAX_MEGABYTES, root_of
from newsloom.collect.formats.sitemaps import SITEMAP_ROOTS, parse_sitemap


def parse_listing(body: bytes, url: str, charset: str | None = None) -> Listing:
    """Reads RSS, Atom, JSON Feed or a sitemap, gzipped too. `url` is where it came from, or ""."""
    if body.startswith(b"\x1f\x8b"):
        body = _unpacked(body)
    if is_json_feed(body):
        return parse_json_feed(body, url, charset)
    root = root_of(body)
    if root in SITEMAP_ROOTS:
        return parse_sitemap(body, url, charset)
    if root == "opml":
        raise NotAFeedError("It is an OPML list of feeds. Give the file to `newsloom add`.")
    return parse_feed(body, url, charset)


def _unpacked(packed: bytes) -> bytes:
    limit = MAX_MEGABYTES * 1_000_000
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise SourceError("It is gzipped, but cut short or damaged.") from None
    if len(body) > limit:
        raise SourceError(f"It unpacks to more than the limit of {MAX_MEGABYTES} MB.")
    return body
