"""The feeds that a site's page advertises."""

from contextlib import suppress

from yarl import URL

from newsloom.collect.errors import SourceError
from newsloom.collect.fetch import Response, web_url
from newsloom.collect.markup import decode, parse_html

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")


def advertised_feeds(page: Response) -> list[URL]:
    """In the page's order, but with feeds of comments last."""
    tree = parse_html(decode(page.body, page.charset, is_html=True))
    base = page.url
    for href in tree.xpath("(//base/@href)[1]"):
        with suppress(SourceError):
            base = web_url(href.strip(), base)
    feeds = []
    for link in tree.xpath("//link[@href]"):
        if link.get("type", "").partition(";")[0].strip().lower() in _FEED_TYPES:
            with suppress(SourceError):
                feeds.append(web_url(link.get("href").strip(), base))
    return sorted(dict.fromkeys(feeds), key=lambda url: "comments" in url.parts)
