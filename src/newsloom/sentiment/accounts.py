"""Telling publishers and bots from people by the names that they go by."""

import re
from collections.abc import Iterable

from newsloom.identity import host_of
from newsloom.records import Article

_OUTLET_AFFIXES = re.compile(
    r"^the(?=...)|(?<=..)(?:news|online|breaking|world|politics|live|official)+$"
)
_GENERIC_LABELS = frozenset({"co", "com", "org", "net", "gov", "ac", "news", "edition", "blog"})
_BOT = re.compile(r"(?:[_-][Bb]ot|[a-z]Bot)\d*$")
_LONGEST_NAME = 80


class Publishers:
    """The publishers of one story, under any spelling: `The Daily Planet`, `@dailyplanetnews`."""

    def __init__(self, articles: Iterable[Article]) -> None:
        names = {
            name
            for article in articles
            for name in (article.publisher, host_of(article.url))
            if name
        }
        labels = {label for name in names if " " not in name for label in name.split(".")[:-1]}
        self._keys = {_key(name) for name in names | (labels - _GENERIC_LABELS)} - {""}

    def has_name(self, name: str) -> bool:
        return len(name) <= _LONGEST_NAME and _key(name) in self._keys

    def has_account(self, account: str) -> bool:
        return self.has_name(_handle(account))


def is_named_as_bot(account: str) -> bool:
    """`quake_bot` and `QuakeBot` are; `talbot` is not."""
    return _BOT.search(_handle(account)) is not None


def _handle(account: str) -> str:
    """An account's name without its Mastodon or Bluesky server."""
    return account.removeprefix("@").partition("@")[0].removesuffix(".bsky.social")


def _key(name: str) -> str:
    return _OUTLET_AFFIXES.sub("", re.sub(r"[\W_]+", "", name.casefold()))
