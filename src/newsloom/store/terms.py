"""The terms by which an item is found, the same in every store.

Words are cut, folded and stemmed by SQLite's tokenizer. What a filter asks for is a term too, a
facet, so that an index can answer words and filters together.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from functools import lru_cache

from xxhash import xxh3_64_intdigest

from newsloom.records import Article, Item, Post, Story
from newsloom.store.values import ItemFilter

# A letter to the tokenizer, from the private use area. It is taken out of all other text.
_FACET_MARK = "\uf8fe"
# An item has a facet for its hour, for its 16 hours, its 256, and so on, up to the year 2089.
_FAN_OUT = 16
_LEVELS = 5
_HOURS = _FAN_OUT**_LEVELS
_MOST_WORDS = 64


@lru_cache(maxsize=4096)
def facet(name: str, value: str) -> str:
    """It ends in a digit, so that stemming leaves it alone."""
    digest = xxh3_64_intdigest(f"{name} {value.casefold()}".encode(errors="replace"))
    return f"{_FACET_MARK}{digest}"


def searchable(item: Item) -> str:
    """The item's words, and its facets but for the language, which analysis may change."""
    hour = _hour(item.time.timestamp())
    parts = [_period(level, hour // _FAN_OUT**level) for level in range(_LEVELS)]
    if isinstance(item, Article):
        parts += [_plain(item.title), *_named(publisher=item.publisher)]
    if isinstance(item, Post):
        parts += _named(platform=item.platform)
    return " ".join([*parts, _plain(item.text)])


def wanted_facets(where: ItemFilter) -> list[str]:
    return _named(publisher=where.publisher, platform=where.platform)


def periods(since: datetime | None, until: datetime | None) -> list[str]:
    """The fewest facets of which every item in the span has one. The ends round outwards."""
    first = _hour(since.timestamp()) if since else 0
    end = _hour(until.timestamp() - 1e-6) + 1 if until else _HOURS
    found = []
    while first < end:
        level = max(
            level
            for level in range(_LEVELS)
            if first % _FAN_OUT**level == 0 and first + _FAN_OUT**level <= end
        )
        found.append(_period(level, first // _FAN_OUT**level))
        first += _FAN_OUT**level
    return found


def story_facets(story: Story) -> set[tuple[str, str]]:
    """Each facet, with the name that it stands for if that is a publisher's."""
    publishers = {(facet("publisher", name), name) for name in story.publishers}
    return publishers | {(facet("entity", entity.name), "") for entity in story.entities}


def query_words(query: str) -> list[str] | None:
    """Not yet stemmed. None if the query can match nothing: it is all signs, or far too long."""
    if not query.strip():
        return []
    (words,) = _tokenize([_plain(query)], "unicode61 remove_diacritics 2")
    return words if 0 < len(words) <= _MOST_WORDS else None


def stems(texts: Sequence[str]) -> list[list[str]]:
    """The distinct terms of each text."""
    return _tokenize(texts, "porter unicode61 remove_diacritics 2")


def _tokenize(texts: Sequence[str], tokenizer: str) -> list[list[str]]:
    with closing(sqlite3.connect(":memory:")) as db:
        # The tokenizer cuts a very long word short, maybe within a character.
        db.text_factory = lambda raw: raw.decode(errors="ignore")
        db.executescript(
            "CREATE VIRTUAL TABLE texts USING fts5"
            f" (text, content = '', detail = none, tokenize = '{tokenizer}');"
            "CREATE VIRTUAL TABLE terms USING fts5vocab (texts, instance);"
        )
        db.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))
        found = dict(db.execute("SELECT doc, group_concat(term, ' ') FROM terms GROUP BY doc"))
    return [found[row].split(" ") if row in found else [] for row in range(len(texts))]


def _plain(text: str) -> str:
    return text.replace(_FACET_MARK, " ").replace("\0", " ").encode(errors="replace").decode()


def _named(**values: str | None) -> list[str]:
    return [facet(name, value) for name, value in values.items() if value is not None]


def _hour(timestamp: float) -> int:
    return min(max(int(timestamp // 3600), 0), _HOURS - 1)


def _period(level: int, number: int) -> str:
    return f"{_FACET_MARK}{level}t{number}"
