"""Fetches article pages as a polite visitor: by robots.txt, a few at a time, resting when told."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from time import monotonic

from protego import Protego
from yarl import URL

from newsloom.collect.errors import (
    CrawlDelayError,
    RestingError,
    SourceError,
    StalledError,
    StatusError,
)
from newsloom.collect.fetching.fetcher import Fetcher, Response
from newsloom.collect.fetching.host_slots import REQUESTS_PER_HOST, HostSlots
from newsloom.collect.fetching.urls import Origin, OwnHost, Reach, origin_of, web_url
from newsloom.collect.formats.markup import PAGE_TYPES
from newsloom.settings import CollectSettings

_RULES_SECONDS = 12 * 3600
_REST_SECONDS = 60
# A page that would wait longer is put off, so that its poll can end.
_LONGEST_WAIT_SECONDS = 20
_LONGEST_CRAWL_DELAY_SECONDS = 60
_ROBOTS_BYTES = 512 * 1024
_THROTTLED = (429, 503)
_GATE = re.compile(
    r"(^|/)(consent|zustimmung|login|signin|subscribe|paywall)(\.|/|$)", re.IGNORECASE
)


@dataclass(slots=True)
class _Site:
    visits: HostSlots = field(default_factory=HostSlots)
    reading_rules: asyncio.Lock = field(default_factory=asyncio.Lock)
    rules: Protego | None = None
    rules_expire: float = 0
    rests_until: float = 0
    next_visit: float = 0
    stalls_in_a_row: int = 0

    @property
    def is_stale(self) -> bool:
        has_expired = 0 < max(self.rules_expire, self.rests_until) < monotonic()
        return has_expired and not self.reading_rules.locked()


class PageFetcher:
    def __init__(self, fetcher: Fetcher, settings: CollectSettings) -> None:
        self._fetcher = fetcher
        self._product = settings.user_agent.partition("/")[0]
        self._sites: dict[tuple[Origin, Reach], _Site] = {}

    async def get(self, link: str, own_host: OwnHost) -> Response:
        """The HTML page at the link, or a `SourceError` that says why not."""
        url = web_url(link)

        async def visit() -> Response:
            return await self._fetcher.get(url, own_host, turn=partial(self._turn, own_host, set()))

        try:
            page = await visit()
        except StatusError as error:
            if error.status not in _THROTTLED or error.retry_after is None:
                raise
            page = await visit()
        if page.content_type not in PAGE_TYPES or b"<" not in page.body[:1024]:
            raise SourceError("The link is not an HTML page.")
        if _was_diverted(url, page.url):
            raise SourceError("The link leads to a front, login or consent page.")
        return page

    @asynccontextmanager
    async def _turn(self, own_host: OwnHost, reached: set[Origin], url: URL) -> AsyncIterator[None]:
        """`reached` holds the sites that this visit has asked, on its way through redirects."""
        site = self._site((origin_of(url), own_host.reach_for(url)))
        rules = await self._rules(site, url, own_host)
        if rules is None:
            raise SourceError(f"The robots.txt of {url.host} cannot be read.", passing=True)
        if not rules.can_fetch(str(url), self._product):
            raise SourceError(f"The robots.txt of {url.host} forbids it.")
        # If a redirect within the site had to wait too, a long delay would let no visit end.
        if origin_of(url) not in reached and (delay := rules.crawl_delay(self._product)):
            reached.add(origin_of(url))
            start = max(site.next_visit, monotonic())
            pause = _pause_until(start, CrawlDelayError)
            site.next_visit = start + min(delay, _LONGEST_CRAWL_DELAY_SECONDS)
            await asyncio.sleep(pause)
        async with site.visits.take():
            await asyncio.sleep(_pause_until(site.rests_until, RestingError))
            try:
                yield
            except StalledError:
                # Otherwise each of a dead site's pages would wait out its own timeout.
                site.stalls_in_a_row += 1
                if site.stalls_in_a_row >= REQUESTS_PER_HOST:
                    site.rests_until = monotonic() + _LONGEST_WAIT_SECONDS + _REST_SECONDS
                raise
            except StatusError as error:
                if error.status in _THROTTLED and error.retry_after is not None:
                    site.rests_until = monotonic() + error.retry_after.total_seconds()
                elif error.status == 429:
                    site.rests_until = monotonic() + _REST_SECONDS
                raise
            site.stalls_in_a_row = 0

    def _site(self, key: tuple[Origin, Reach]) -> _Site:
        if key not in self._sites:
            # An aggregator's links lead to new hosts for ever, each with a robots.txt to hold.
            self._sites = {known: site for known, site in self._sites.items() if not site.is_stale}
        return self._sites.setdefault(key, _Site())

    async def _rules(self, site: _Site, url: URL, own_host: OwnHost) -> Protego | None:
        async with site.reading_rules:
            if site.rules_expire <= monotonic():
                site.rules = await read_robots(self._fetcher, url, own_host)
                lifetime = _REST_SECONDS if site.rules is None else _RULES_SECONDS
                site.rules_expire = monotonic() + lifetime
            return site.rules


async def read_robots(fetcher: Fetcher, url: URL, own_host: OwnHost) -> Protego | None:
    """By RFC 9309 a missing file allows everything, and one that is out of reach nothing."""
    try:
        robots = await fetcher.get(url.with_path("/robots.txt"), own_host)
    except StatusError as error:
        return None if error.passing else Protego.parse("")
    except SourceError:
        return None
    return Protego.parse(robots.body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))


def _pause_until(moment: float, too_long: type[RestingError]) -> float:
    pause = moment - monotonic()
    if pause > _LONGEST_WAIT_SECONDS:
        wait = timedelta(seconds=pause)
        raise too_long("The site is left alone for a while.", passing=True, retry_after=wait)
    return pause


def _was_diverted(asked: URL, reached: URL) -> bool:
    if reached.path_qs == "/":
        return True
    at_gate, meant_to = (_GATE.search(f"{url.host}{url.path}") for url in (reached, asked))
    return bool(at_gate and not meant_to)
