"""Stops following a source."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from newsloom.collect.errors import SourceError
from newsloom.collect.networks.short_forms import named_source
from newsloom.collect.news.memory import Memories
from newsloom.collect.news.publishers import publisher_of
from newsloom.collect.sources.typed_addresses import TypedAddresses, address_key, with_scheme
from newsloom.credentials import display_url
from newsloom.records import Source
from newsloom.store import Store

_MOST_SUGGESTED = 3


def remove_source(store: Store, text: str) -> Source:
    """Removes the source that is at the address, is listed as it, or was added by it.

    Its items stay.
    """
    sources, typed = store.sources(), TypedAddresses(store)
    addresses = [*_addresses_on_networks(text, sources), text]
    keys = set(map(address_key, addresses))
    named = (
        [each for each in sources if address_key(each.url) in keys]
        or [each for each in sources if address_key(display_url(each.url)) in keys]
        or typed.added_by(text, sources)
    )
    shown = display_url(addresses[0])
    if not named:
        raise SourceError(f"{shown} is not a source. {_advice(addresses[0], sources)}")
    if len(named) > 1:
        raise SourceError(f"{shown} could be {len(named)} sources. Give the whole URL of one.")
    (source,) = named
    store.remove_source(source.url)
    Memories(store).forget(source.url)
    typed.forget(source)
    return source


def _addresses_on_networks(text: str, sources: Sequence[Source]) -> Iterator[str]:
    """The addresses that a handle or a search may have been saved under."""
    for server in {None, *(source.target.server for source in sources if source.target)}:
        with suppress(SourceError):
            if named := named_source(text, server):
                yield named.url


def _advice(address: str, sources: Sequence[Source]) -> str:
    site = publisher_of(with_scheme(address))
    near = [display_url(each.url) for each in sources if site and publisher_of(each.url) == site]
    if 0 < len(near) <= _MOST_SUGGESTED:
        return f"Did you mean {' or '.join(near)}?"
    return "`newsloom sources` lists them."
