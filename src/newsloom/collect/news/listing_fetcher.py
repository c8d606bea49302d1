"""Reads a news source's answer into one listing, through a sitemap index if it is one."""

from collections import deque
from dataclasses import replace

from newsloom.collect.errors import NotAFeedError, SourceError
from newsloom.collect.fetching.fetcher import Fetcher, Response
from newsloom.collect.fetching.urls import OwnHost, web_url
from newsloom.collect.formats.documents import parse_listing
from newsloom.collect.formats.listing import Listing
from newsloom.collect.news.parser_pool import ParserPool

_MOST_SITEMAPS = 10


async def fetch_listing(
    response: Response, fetcher: Fetcher, own_host: OwnHost, parsers: ParserPool
) -> tuple[Listing, SourceError | None]:
    """The listing and, if some sitemaps of an index failed while others did not, one failure."""

    async def parse(answer: Response) -> Listing:
        return await parsers.run(parse_listing, answer.body, str(answer.url), answer.charset)

    index = await parse(response)
    if not index.parts:
        return index, None
    queue, found, failure = deque(index.parts), [], None
    asked = {str(response.url)}
    while queue and len(asked) <= _MOST_SITEMAPS:
        if (link := queue.popleft()) in asked:
            continue
        asked.add(link)
        try:
            part = await parse(await fetcher.get(web_url(link), own_host))
        except NotAFeedError:
            continue
        except SourceError as error:
            failure = error
            if error.retry_after:
                break
            continue
        queue.extendleft(reversed(part.parts))
        if not part.parts:
            found.append(part)
    if not found:
        raise failure or NotAFeedError("It is a sitemap index that names no news sitemap.")
    entries = tuple(entry for part in found for entry in part.entries)
    return replace(index, title=found[0].title, entries=entries), failure
