"""Finds the feed or news sitemap behind an address."""

import re
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing, suppress

from yarl import URL

from newsloom.collect.errors import NotAFeedError, SourceError, StalledError
from newsloom.collect.fetching.fetcher import Fetcher, Response
from newsloom.collect.fetching.urls import OwnHost, web_url
from newsloom.collect.formats.decoding import decode
from newsloom.collect.formats.markup import parse_html, root_of
from newsloom.collect.formats.sitemaps import is_named_for_news
from newsloom.collect.news.listing_fetcher import fetch_listing
from newsloom.collect.news.page_fetcher import read_robots
from newsloom.collect.news.parser_pool import ParserPool
from newsloom.credentials import display_url
from newsloom.records import Source

_FEED_TYPE = re.compile(r"\s*application/((rss|atom|rdf)\+xml|feed\+json)", re.IGNORECASE)
_FEED_PATH = re.compile(r"(/(rss|feed|atom)(\.xml|\.json)?/?|\.(rss|atom))$", re.IGNORECASE)
_USUAL_NAMES = ("feed", "rss", "rss.xml", "feed.xml", "atom.xml", "index.xml", "feed.json")
_TRIED_OF_EACH_KIND = 3


async def discover(url: URL, fetcher: Fetcher) -> Source:
    with ParserPool() as parsers:
        return await _Search(fetcher, await fetcher.own_host_of(url), parsers).source()


class _Search:
    def __init__(self, fetcher: Fetcher, own_host: OwnHost, parsers: ParserPool) -> None:
        self._fetcher, self._own_host, self._parsers = fetcher, own_host, parsers

    async def source(self) -> Source:
        page = await self._fetcher.get(self._own_host.url, self._own_host)
        try:
            return await self._source_at(self._own_host.url, page)
        except NotAFeedError:
            if root_of(page.body) not in ("html", None):
                raise
        problem = (
            "It is not an RSS, Atom or JSON feed or a news sitemap, and none was found on its "
            "site. Add the address of the site's feed."
        )
        async with aclosing(self._candidates(page)) as candidates:
            async for url, advertised in candidates:
                try:
                    return await self._source_at(url, await self._fetcher.get(url, self._own_host))
                except SourceError as error:
                    if advertised:
                        named = display_url(str(url))
                        problem = f"The feed that it names, {named}, cannot be read. {error}"
                    elif isinstance(error, StalledError) or error.retry_after:
                        break
        raise SourceError(problem)

    async def _candidates(self, page: Response) -> AsyncGenerator[tuple[URL, bool], None]:
        """The likeliest first, each with whether the page advertises it as its feed."""
        advertised, linked = _feeds_named_by(page)
        for url in advertised[:_TRIED_OF_EACH_KIND]:
            yield url, True
        for url in linked[:_TRIED_OF_EACH_KIND]:
            yield url, False
        # Who pastes a tag or a profile wants its feed, and not all of the site's news.
        at_front = not self._own_host.url.path.strip("/")
        if not at_front:
            yield page.url.with_path(f"{page.url.path.rstrip('/')}.rss"), False
        elif robots := await read_robots(self._fetcher, page.url, self._own_host):
            sitemaps = sorted(robots.sitemaps, key=lambda url: not is_named_for_news(url))
            for url in _web_urls(sitemaps, page.url)[:_TRIED_OF_EACH_KIND]:
                yield url, False
        folder = page.url.with_path("/" if at_front else page.url.path)
        for name in _USUAL_NAMES:
            yield folder / name, False

    async def _source_at(self, url: URL, response: Response) -> Source:
        listing, _ = await fetch_listing(response, self._fetcher, self._own_host, self._parsers)
        own = self._own_host.holds(url)
        if own:
            url = url.with_user(self._own_host.url.user).with_password(self._own_host.url.password)
        return Source(url=str(url), kind=listing.kind, title=listing.title, public_only=not own)


def _feeds_named_by(page: Response) -> tuple[list[URL], list[URL]]:
    """The feeds that the page advertises, and its links on its own host that look like feeds."""
    tree = parse_html(decode(page.body, page.charset))
    base = next(iter(_web_urls(tree.xpath("(//base/@href)[1]"), page.url)), page.url)
    links = [link for link in tree.xpath("//link[@href]") if _FEED_TYPE.match(link.get("type", ""))]
    advertised = _web_urls((link.get("href") for link in links), base)
    anchors = _web_urls(filter(_FEED_PATH.search, tree.xpath("//a/@href")), base)
    linked = [url for url in anchors if url.host == page.url.host and url not in advertised]

    def rank(url: URL) -> tuple[bool, bool]:
        return "comments" in url.parts, not url.path.startswith(page.url.path.rstrip("/"))

    return sorted(advertised, key=rank), sorted(linked, key=rank)


def _web_urls(addresses: Iterable[str], base: URL) -> list[URL]:
    urls = []
    for address in addresses:
        with suppress(SourceError):
            urls.append(web_url(address.strip(), base))
    return list(dict.fromkeys(urls))
