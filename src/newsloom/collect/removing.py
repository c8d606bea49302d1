"""Stops following a source."""

from newsloom.collect.errors import SourceError
from newsloom.collect.memory import Memories
from newsloom.credentials import display_url
from newsloom.identity import canonical_url
from newsloom.records import Source
from newsloom.store import Store


def remove_source(store: Store, url: str) -> Source:
    """Removes the source that was added as `url`, or is shown as it. Its items stay."""
    address, shown, sources = canonical_url(url), display_url(url), store.sources()
    as_added = [each for each in sources if canonical_url(each.url) == address]
    named = as_added or [e for e in sources if canonical_url(display_url(e.url)) == address]
    if not named:
        raise SourceError(f"{shown} is not a source. `newsloom sources` lists them.")
    if len(named) > 1:
        raise SourceError(f"{shown} could be {len(named)} sources. Give it as it was added.")
    store.remove_source(named[0].url)
    Memories(store).forget(named[0].url)
    return named[0]
