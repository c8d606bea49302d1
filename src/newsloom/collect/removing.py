"""Stops following a source."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from newsloom.collect.errors import SourceError
from newsloom.collect.memory import Memories
from newsloom.collect.networks.pasted import named_source
from newsloom.credentials import display_url
from newsloom.identity import canonical_url
from newsloom.records import Source
from newsloom.store import Store


def remove_source(store: Store, url: str) -> Source:
    """Removes the source that was added as `url`, or is shown as it. Its items stay."""
    sources = store.sources()
    on_a_network = list(_on_a_network(url, sources))
    shown = display_url(on_a_network[0] if on_a_network else url)
    addresses = set(map(_address, (url, *on_a_network)))
    as_added = [each for each in sources if _address(each.url) in addresses]
    named = as_added or [each for each in sources if _address(display_url(each.url)) in addresses]
    if not named:
        raise SourceError(f"{shown} is not a source. `newsloom sources` lists them.")
    if len(named) > 1:
        raise SourceError(f"{shown} could be {len(named)} sources. Give it as it was added.")
    store.remove_source(named[0].url)
    Memories(store).forget(named[0].url)
    return named[0]


def _address(url: str) -> str:
    return canonical_url(url) or url


def _on_a_network(text: str, sources: Sequence[Source]) -> Iterator[str]:
    """The addresses that a handle or a search may have been saved under."""
    for server in {None, *(source.target.server for source in sources if source.target)}:
        with suppress(SourceError):
            if named := named_source(text, server):
                yield named.url
