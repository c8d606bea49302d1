"""Asks a network whether what the user pasted can be followed there."""

from dataclasses import replace

from newsloom.collect.fetch import Fetcher
from newsloom.collect.networks.directory import Networks, expecting_answers_of
from newsloom.collect.networks.pasted import STREAM
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store


async def is_mastodon(server: str, store: Store, settings: CollectSettings) -> bool:
    async with Fetcher(settings) as fetcher:
        return await Networks(store, fetcher, settings).mastodon(server).is_there()


async def resolved(source: Source, store: Store, settings: CollectSettings) -> Source:
    """The source with its target named as it stays when handles change."""
    assert source.target
    if source.kind == STREAM:
        return source
    async with Fetcher(settings) as fetcher:
        network = Networks(store, fetcher, settings).of(source.kind, source.target.server)
        with expecting_answers_of(source.kind):
            return replace(source, target=await network.resolve(source.target))
