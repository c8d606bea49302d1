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

from newsloom.collect.errors import RestingError, SourceError, StalledError, StatusError
from newsloom.collect.fetch import Fetcher, Home, Origin, Response, origin_of, web_url
from newsloom.collect.guard import Network
from newsloom.collect.markup import PAGE_TYPES
from newsloom.collect.slots import REQUESTS_PER_HOST, Slots
from newsloom.settings import CollectSettings

_RULES_SECONDS = 12 * 3600
_REST_SECONDS = 60
_ROBOTS_BYTES = 512 * 1024
_THROTTLED = (429, 503)
_GATE = re.compile(
    r"(^|/)(consent|zustimmung|login|signin|subscribe|paywall)(\.|/|$)", re.IGNORECASE
)


@dataclass(slots=True)
class _Site:
    visits: Slots = field(default_factory=Slots)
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


class Pages:
    def __init__(self, fetcher: Fetcher, settings: CollectSettings) -> None:
        self._fetcher = fetcher
        self._patience = settings.timeout_seconds
        self._product = settings.user_agent.partition("/")[0]
        self._sites: dict[tuple[Origin, Network], _Site] = {}

    async def get(self, link: str, home: Home) -> Response:
        """The HTML page at the link, or a `SourceError` that says why not."""
        url = web_url(link)
        visit = partial(self._fetcher.get, url, home, turn=partial(self._turn, home))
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
    async def _turn(self, home: Home, url: URL) -> AsyncIterator[None]:
        site = self._site((origin_of(url), home.network_for(url)))
        rules = await self._rules(site, url, home)
        if rules is None:
            raise SourceError(f"The robots.txt of {url.host} cannot be read.", passing=True)
        if not rules.can_fetch(str(url), self._product):
            raise SourceError(f"The robots.txt of {url.host} forbids it.")
        if delay := rules.crawl_delay(self._product):
            start = max(site.next_visit, monotonic())
            pause = self._pause_until(start, url)
            site.next_visit = start + min(delay, _REST_SECONDS)
            await asyncio.sleep(pause)
        async with site.visits.take():
            await asyncio.sleep(self._pause_until(site.rests_until, url))
            try:
                yield
            except StalledError:
                # Otherwise each of a dead site's pages would wait out its own timeout.
                site.stalls_in_a_row += 1
                if site.stalls_in_a_row >= REQUESTS_PER_HOST:
                    site.rests_until = monotonic() + self._patience + _REST_SECONDS
                raise
            except StatusError as error:
                if error.status in _THROTTLED and error.retry_after is not None:
                    site.rests_until = monotonic() + error.retry_after.total_seconds()
                elif error.status == 429:
                    site.rests_until = monotonic() + _REST_SECONDS
                raise
            site.stalls_in_a_row = 0

    def _site(self, key: tuple[Origin, Network]) -> _Site:
        if key not in self._sites:
            # An aggregator's links lead to new hosts for ever, each with a robots.txt to hold.
            self._sites = {known: site for known, site in self._sites.items() if not site.is_stale}
        return self._sites.setdefault(key, _Site())

    def _pause_until(self, moment: float, url: URL) -> float:
        pause = moment - monotonic()
        if pause > self._patience:
            message = f"{url.host} is left alone for a while."
            raise RestingError(message, passing=True, retry_after=timedelta(seconds=pause))
        return pause

    async def _rules(self, site: _Site, url: URL, home: Home) -> Protego | None:
        async with site.reading_rules:
            if site.rules_expire <= monotonic():
                site.rules = await read_robots(self._fetcher, url, home)
                lifetime = _REST_SECONDS if site.rules is None else _RULES_SECONDS
                site.rules_expire = monotonic() + lifetime
            return site.rules


async def read_robots(fetcher: Fetcher, url: URL, home: Home) -> Protego | None:
    """By RFC 9309 a missing file allows everything, and one that is out of reach nothing."""
    try:
        robots = await fetcher.get(url.with_path("/robots.txt"), home)
    except StatusError as error:
        return None if error.passing else Protego.parse("")
    except SourceError:
        return None
    return Protego.parse(robots.body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))


def _was_diverted(asked: URL, reached: URL) -> bool:
    if reached.path_qs == "/":
        return True
    at_gate, meant_to = (_GATE.search(f"{url.host}{url.path}") for url in (reached, asked))
    return bool(at_gate and not meant_to)
