"""Asks the network or the site which source is behind what the user typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from newsloom.collect.errors import SourceError
from newsloom.collect.fetching.fetcher import Fetcher
from newsloom.collect.networks.clients import Networks, expecting_answers_of
from newsloom.collect.networks.names import STREAM
from newsloom.collect.networks.short_forms import named_source
from newsloom.collect.networks.source_urls import mastodon_guess
from newsloom.collect.sources.discovery import discover
from newsloom.collect.sources.typed_addresses import typed_url
from newsloom.credentials import display_url
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store


async def source_behind(text: str, store: Store, settings: CollectSettings) -> Source:
    async with Fetcher(settings) as fetcher:
        networks = Networks(store, fetcher, settings)
        with _naming(text.strip()):
            named = named_source(text, settings.mastodon.url)
        if named:
            with _naming(named.url):
                return await _resolved(named, networks)
        url = typed_url(text)
        with _naming(str(url)):
            guess = mastodon_guess(url, settings.mastodon.url)
            if guess and await networks.mastodon(str(url.origin())).is_there():
                return await _resolved(guess, networks)
            return await discover(url, fetcher)


async def _resolved(source: Source, networks: Networks) -> Source:
    """The source with its target named as it stays when handles change."""
    assert source.target
    if source.kind == STREAM:
        return source
    network = networks.of(source.kind, source.target.server)
    with expecting_answers_of(source.kind):
        return replace(source, target=await network.resolve(source.target))


@contextmanager
def _naming(address: str) -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        raise SourceError(f"Cannot add {display_url(address)}: {error}") from None
