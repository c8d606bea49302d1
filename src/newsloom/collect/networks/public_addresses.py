"""Which of a story's addresses a network may be told."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress

from newsloom.collect.errors import SourceError
from newsloom.collect.fetching import guard
from newsloom.collect.fetching.urls import web_url
from newsloom.credentials import MASK, display_url, has_credentials
from newsloom.identity import host_of, page_address, without_tracking
from newsloom.records import Article, Source

_MOST_ADDRESSES = 5
_SECONDS_TO_RESOLVE = 5


async def public_addresses(articles: Sequence[Article], sources: Sequence[Source]) -> list[str]:
    """Those of the first articles, each site's first before any site's second."""
    shown = {display_url(source.url): source.url for source in sources}
    ranked: list[tuple[int, str]] = []
    sites: list[str | None] = []
    for article in articles:
        # A subscriber's feed may put a key into its links in a form that nothing recognises.
        feed = article.source or ""
        is_private = MASK in feed or shown.get(feed, feed) != feed
        if article.url and page_address(article.url) and not (article.imported or is_private):
            ranked.append((sites.count(host_of(article.url)), without_tracking(article.url)))
            sites.append(host_of(article.url))
    urls = [url for _, url in sorted(ranked, key=lambda pair: pair[0]) if not has_credentials(url)]
    candidates = list(dict.fromkeys(urls))[: 2 * _MOST_ADDRESSES]
    verdicts = await asyncio.gather(*map(_is_public, candidates))
    return list(compress(candidates, verdicts))[:_MOST_ADDRESSES]


async def _is_public(url: str) -> bool:
    """A host that cannot be found may be one of the newsroom's own."""
    with suppress(OSError, ValueError, SourceError):
        async with asyncio.timeout(_SECONDS_TO_RESOLVE):
            return await guard.reach_of_host(web_url(url)) == "public"
    return False
