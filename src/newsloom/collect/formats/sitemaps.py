"""Google News sitemaps, and the indexes that name them."""

from lxml import etree

from newsloom.collect.errors import NotAFeedError, SourceError
from newsloom.collect.formats.listing import Entry, Listing, absolute_link
from newsloom.collect.formats.markup import parse_xml, tidy
from newsloom.dates import parse_moment

SITEMAP_ROOTS = ("urlset", "sitemapindex")


def parse_sitemap(body: bytes, url: str, charset: str | None = None) -> Listing:
    root, damaged = parse_xml(body, charset)
    if root.find("{*}sitemap") is not None:
        return Listing(kind="sitemap", parts=_parts(root, url))
    pages = root.findall("{*}url")
    entries = tuple(filter(None, (_entry(page, url) for page in pages)))
    if damaged and not entries:
        raise SourceError("The sitemap is damaged, and no entry of it can be read.")
    if pages and not entries:
        raise NotAFeedError("It is a sitemap, but of no news: its entries have no news:title.")
    title = _text(root, "{*}url/{*}news/{*}publication/{*}name")
    return Listing(kind="sitemap", title=title or None, entries=entries)


def is_named_for_news(url: str) -> bool:
    return "news" in url.split("/", 3)[-1].lower()


def _parts(index: etree._Element, base: str) -> tuple[str, ...]:
    """The latest first, and only those named for news if there are any."""
    sitemaps = sorted(index.findall("{*}sitemap"), key=_modified, reverse=True)
    links = [link for each in sitemaps if (link := absolute_link(_text(each, "{*}loc"), base))]
    return tuple(dict.fromkeys(list(filter(is_named_for_news, links)) or links))


def _modified(sitemap: etree._Element) -> float:
    moment = parse_moment(_text(sitemap, "{*}lastmod"))
    return moment.at.timestamp() if moment else 0


def _entry(page: etree._Element, base: str) -> Entry | None:
    link = absolute_link(_text(page, "{*}loc"), base)
    title = _text(page, "{*}news/{*}title")
    if not (link and title):
        return None
    published = parse_moment(_text(page, "{*}news/{*}publication_date"))
    return Entry(title=title, link=link, published=published)


def _text(element: etree._Element, path: str) -> str:
    return tidy(element.findtext(path) or "").replace("\n", " ")
