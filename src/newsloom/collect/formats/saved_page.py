"""A page that comes without a feed, and so has to speak for itself."""

import re

from lxml import html

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.article_text import article_text, is_notice
from newsloom.collect.formats.decoding import decode
from newsloom.collect.formats.listing import Entry, absolute_link
from newsloom.collect.formats.markup import parse_html, tidy
from newsloom.dates import parse_moment
from newsloom.records import Moment

_OWN_ADDRESS = ("//link[@rel='canonical']/@href", "//meta[@property='og:url']/@content")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_DATES = (
    "//meta[@property='article:published_time' or @name='article:published_time']/@content",
    "//*[@itemprop='datePublished']/@content | //*[@itemprop='datePublished']/@datetime",
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{1,80})"')


def parse_page(body: bytes, url: str | None = None, charset: str | None = None) -> Entry:
    """Behind a wall, the entry has the page's description and is not `complete`."""
    import trafilatura

    page = decode(body, charset)
    tree = parse_html(page)
    about = trafilatura.extract_metadata(page, extensive=False)
    title, description = tidy(about.title or "").replace("\n", " "), tidy(about.description or "")
    published = _exact_date(tree, page) or parse_moment(about.date or "")
    text = article_text(page, title, description)
    # A consent page has a title to match, so only a date tells an article on cookies from it.
    if text and not published and is_notice(text, promised=""):
        text = None
    if not text and not (title and description and not is_notice(description, promised="")):
        raise SourceError("The page holds no article: it is empty, or a consent or login page.")
    named = [link for path in _OWN_ADDRESS for link in tree.xpath(path)]
    links = (absolute_link(link, None) for link in (url, *named, *_SAVED_FROM.findall(page)))
    return Entry(
        title=title,
        text=text or description,
        complete=bool(text),
        link=next(filter(None, links), None),
        published=published,
    )


def _exact_date(tree: html.HtmlElement, page: str) -> Moment | None:
    """The library keeps only the day, which cannot tell who reported first."""
    written = [date for path in _DATES for date in tree.xpath(path)] + _LINKED_DATE.findall(page)
    return next(filter(None, (parse_moment(date.strip()) for date in written)), None)
