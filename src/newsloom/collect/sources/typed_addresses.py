"""Addresses as people type them, and which of them each source was added by."""

import re
from collections.abc import Sequence

from yarl import URL

from newsloom.collect.errors import SourceError
from newsloom.collect.fetching.urls import web_url
from newsloom.collect.networks.short_forms import PREFIXED
from newsloom.credentials import MASK, display_url
from newsloom.identity import canonical_url, digest
from newsloom.records import Source
from newsloom.store import Shelf, Store

_FEED_SCHEME = re.compile(r"^feed:(//|(?=https?://))", re.IGNORECASE)


def typed_url(text: str) -> URL:
    """The URL to add for an address that may lack its scheme, or stand in quotes."""
    url = with_scheme(text)
    if MASK in url:
        raise SourceError(f"Cannot add {display_url(url)}: its key is masked. Give the whole URL.")
    try:
        return web_url(url).with_fragment(None)
    except SourceError:
        # Where the login ends cannot be told in an address that does not parse.
        raise SourceError(
            f"Cannot add {display_url(text.rpartition('@')[2])}: it is not an http or https URL. "
            "Give the address of a feed or a site, with signs in a password percent-encoded."
        ) from None


def with_scheme(text: str) -> str:
    url = _FEED_SCHEME.sub("", text.strip().strip("<>\"'"))
    return url if "://" in url else f"https://{url}"


def address_key(text: str) -> str:
    """What all spellings of an address share. A handle or a search stays as it is."""
    text = text.strip()
    if PREFIXED.fullmatch(text) or ("@" in text and "://" not in text):
        return text
    return canonical_url(with_scheme(text)) or text


class TypedAddresses:
    """An address can hold a key, so only its digest is kept."""

    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "typed-addresses", set[str])

    def note(self, source: Source, text: str) -> None:
        self._shelf.update(_digest(source.url), lambda kept: (kept or set()) | {_digest(text)})

    def added_by(self, text: str, sources: Sequence[Source]) -> list[Source]:
        typed, wanted = self._shelf.last(), _digest(text)
        return [source for source in sources if wanted in typed.get(_digest(source.url), ())]

    def forget(self, source: Source) -> None:
        self._shelf.put(_digest(source.url), None)


def _digest(address: str) -> str:
    return digest(address_key(address))
