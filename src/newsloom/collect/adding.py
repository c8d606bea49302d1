"""From what a user pastes to a saved source."""

import asyncio
from dataclasses import dataclass, replace

from yarl import URL

from newsloom.collect.discovery import advertised_feeds
from newsloom.collect.errors import NotAFeedError, SourceError
from newsloom.collect.feeds import parse_feed
from newsloom.collect.fetch import Fetcher, Home, Response, web_url
from newsloom.credentials import display_url
from newsloom.identity import canonical_url
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store

_ADVERTISED_FEEDS_TRIED = 3


@dataclass(frozen=True, slots=True)
class AddedSource:
    source: Source
    new: bool


def add_source(store: Store, url: str, settings: CollectSettings) -> AddedSource:
    """Saves the feed at `url`, or the one that the page at `url` advertises. Nothing is polled."""
    url = url.strip()
    try:
        pasted = web_url(url if "://" in url else f"https://{url}").with_fragment(None)
    except SourceError:
        # Where the login ends cannot be told in an address that does not parse.
        raise SourceError(
            f"Cannot add {display_url(url.rpartition('@')[2])}: it is not an http or https URL. "
            "Give the address of a feed or a site, with signs in a password percent-encoded."
        ) from None
    try:
        found = asyncio.run(_find_feed(pasted, settings))
    except SourceError as error:
        raise SourceError(f"Cannot add {display_url(str(pasted))}: {error}") from None

    address = canonical_url(found.url)
    saved = next((each for each in store.sources() if canonical_url(each.url) == address), None)
    if saved is None:
        store.save_source(found)
        return AddedSource(found, new=True)
    # The spelling that has just worked wins, which is also how a password is changed.
    source = replace(saved, url=found.url, public_only=found.public_only)
    if source != saved:
        source = replace(source, next_poll=None)
        store.save_source(source)
    if source.url != saved.url:
        store.remove_source(saved.url)
    return AddedSource(source, new=False)


async def _find_feed(url: URL, settings: CollectSettings) -> Source:
    async with Fetcher(settings) as fetcher:
        home = await fetcher.home_of(url)
        response = await fetcher.get(url, home)
        try:
            return Source(url=str(url), title=_feed_title(response))
        except NotAFeedError:
            return await _first_advertised(response, fetcher, home)


async def _first_advertised(page: Response, fetcher: Fetcher, home: Home) -> Source:
    problem = "It is not an RSS or Atom feed, and names none. Add the address of the site's feed."
    for url in advertised_feeds(page)[:_ADVERTISED_FEEDS_TRIED]:
        try:
            title = _feed_title(await fetcher.get(url, home))
        except SourceError as error:
            problem = f"The feed that it names, {display_url(str(url))}, cannot be read. {error}"
            continue
        if not home.holds(url):
            return Source(url=str(url), title=title, public_only=True)
        return Source(
            url=str(url.with_user(home.url.user).with_password(home.url.password)), title=title
        )
    raise SourceError(problem)


def _feed_title(response: Response) -> str | None:
    return parse_feed(response.body, str(response.url), response.charset).title
