"""From what a user pastes or uploads to saved sources."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.resources import files

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.opml import parse_opml
from newsloom.collect.networks.short_forms import named_source
from newsloom.collect.news.memory import Memories
from newsloom.collect.sources.resolving import source_behind
from newsloom.collect.sources.typed_addresses import TypedAddresses, typed_url
from newsloom.credentials import display_url
from newsloom.identity import canonical_url
from newsloom.records import Source
from newsloom.settings import CollectSettings
from newsloom.store import Store


@dataclass(frozen=True, slots=True)
class AddedSource:
    source: Source
    new: bool


@dataclass(frozen=True, slots=True)
class AddedList:
    """`refused` holds a message for each feed of the list that cannot be a source."""

    new: list[Source] = field(default_factory=list)
    known: list[Source] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


def add_source(store: Store, text: str, settings: CollectSettings) -> AddedSource:
    """Saves what `text` names on a network, or the feed or news sitemap at it or behind it.

    Nothing is polled. It blocks, and cannot be called from a running event loop.
    """
    found = asyncio.run(source_behind(text, store, settings))
    added = _add_on_network(store, found) if found.target else _add_feed(store, found)
    TypedAddresses(store).note(added.source, text)
    return added


def add_opml(store: Store, opml: bytes, name: str) -> AddedList:
    """Saves the feeds of the OPML file `name`, unfetched: their first poll checks them."""
    try:
        return _add_all(store, parse_opml(opml))
    except SourceError as error:
        raise SourceError(f"Cannot add {name}: {error}") from None


def add_starter(store: Store) -> AddedList:
    """Saves a pack of well-known feeds, unfetched."""
    pack = parse_opml(files("newsloom.collect.sources").joinpath("starter.opml").read_bytes())
    return _add_all(store, (replace(source, public_only=True) for source in pack))


def _add_feed(store: Store, found: Source) -> AddedSource:
    address = canonical_url(found.url)
    saved = next((each for each in store.sources() if canonical_url(each.url) == address), None)
    if saved is None:
        store.save_source(found)
        return AddedSource(found, new=True)
    # The spelling that has just worked wins, which is also how a password is changed.
    source = replace(saved, url=found.url, public_only=found.public_only)
    if source != saved:
        source = replace(source, next_poll=None, rests_until=None)
        store.save_source(source)
    if source.url != saved.url:
        store.remove_source(saved.url)
        Memories(store).forget(saved.url)
    return AddedSource(source, new=False)


def _add_on_network(store: Store, found: Source) -> AddedSource:
    for saved in store.sources():
        if (saved.kind, saved.target) == (found.kind, found.target):
            return AddedSource(saved, new=False)
    store.save_source(found)
    return AddedSource(found, new=True)


def _add_all(store: Store, sources: Iterable[Source]) -> AddedList:
    added = AddedList()
    saved = {canonical_url(each.url): each for each in store.sources()}
    shown = {display_url(each.url): each for each in saved.values()}
    for source in map(_as_posts_if_reddit, sources):
        if known := saved.get(canonical_url(source.url)) or shown.get(source.url):
            added.known.append(known)
            continue
        try:
            source = replace(source, url=str(typed_url(source.url)))
        except SourceError as error:
            added.refused.append(str(error))
            continue
        if saved.setdefault(canonical_url(source.url), source) is source:
            store.save_source(source)
            added.new.append(source)
        else:
            added.known.append(source)
    return added


def _as_posts_if_reddit(feed: Source) -> Source:
    with suppress(SourceError):
        if (named := named_source(feed.url, None)) and named.kind == "reddit":
            return replace(named, folder=feed.folder)
    return feed
