"""The networks, each made once, so that all its uses share its session."""

from collections.abc import Iterator
from contextlib import contextmanager

from newsloom.collect.errors import SourceError
from newsloom.collect.fetching.fetcher import Fetcher
from newsloom.collect.formats.posts.json_values import SHAPE_ERRORS
from newsloom.collect.networks.bluesky import Bluesky
from newsloom.collect.networks.hacker_news import HackerNews
from newsloom.collect.networks.mastodon import Mastodon
from newsloom.collect.networks.names import NETWORK_NAMES
from newsloom.collect.networks.protocol import Network
from newsloom.collect.networks.reddit import Reddit
from newsloom.collect.networks.service import Services
from newsloom.collect.networks.spending import Spending
from newsloom.collect.networks.vk import Vk
from newsloom.collect.networks.x import X
from newsloom.settings import CollectSettings
from newsloom.store import Store


class Networks:
    def __init__(self, store: Store, fetcher: Fetcher, settings: CollectSettings) -> None:
        self._settings = settings
        self._services = services = Services(fetcher, store)
        self._servers: dict[str, Mastodon] = {}
        self.bluesky = Bluesky(services, settings.bluesky)
        self._others: tuple[Network, ...] = (
            self.bluesky,
            HackerNews(services, settings.hackernews),
            Reddit(services, settings.reddit),
            X(services, settings.x, Spending(store, settings.x)),
            Vk(services, settings.vk),
        )

    def of(self, kind: str, server: str | None = None) -> Network:
        if server:
            return self.mastodon(server)
        return next(network for network in self._others if network.kind == kind)

    def mastodon(self, server: str) -> Mastodon:
        if server not in self._servers:
            self._servers[server] = Mastodon(self._services, self._settings.mastodon, server)
        return self._servers[server]


@contextmanager
def expecting_answers_of(kind: str) -> Iterator[None]:
    try:
        yield
    except SHAPE_ERRORS:
        message = f"{NETWORK_NAMES[kind]} answered in a form that Newsloom does not know."
        raise SourceError(message, passing=True) from None
