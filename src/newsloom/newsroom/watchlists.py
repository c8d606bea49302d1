"""The newsroom's named rules, and a preview of what a rule finds."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from newsloom.newsroom.rules import Candidate, Rule, WatchlistError
from newsloom.records import Story
from newsloom.store import Shelf, Store

MOST_WATCHLISTS = 100
STORIES_PREVIEWED = 200
_LONGEST_NAME = 60
_KEY = "all"


@dataclass(frozen=True, slots=True)
class Watchlist:
    """Only what reaches the desk from `since`, when the rule was last changed, can set it off."""

    id: str
    name: str
    rule: Rule
    author: str
    since: datetime


@dataclass(frozen=True, slots=True)
class Match:
    story: Story
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    """The matches among the `examined` hottest stories."""

    examined: int
    matches: tuple[Match, ...]


class Watchlists:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._shelf = Shelf(store, "watchlists", dict[str, Watchlist])

    def all(self) -> list[Watchlist]:
        watchlists = self._shelf.get(_KEY) or {}
        return sorted(watchlists.values(), key=lambda watchlist: watchlist.name.casefold())

    def get(self, id: str) -> Watchlist | None:
        return (self._shelf.get(_KEY) or {}).get(id)

    def add(self, name: str, rule: Rule, author: str, now: datetime) -> Watchlist:
        watchlist = Watchlist(secrets.token_hex(6), _checked(name), rule, author, now)
        self._put(watchlist)
        return watchlist

    def change(self, id: str, name: str, rule: Rule, now: datetime) -> Watchlist:
        old = self.get(id)
        if old is None:
            raise WatchlistError("That watchlist has been removed. Add it again.")
        watchlist = Watchlist(
            id, _checked(name), rule, old.author, old.since if rule == old.rule else now
        )
        self._put(watchlist)
        return watchlist

    def remove(self, id: str) -> None:
        self._shelf.update(_KEY, lambda stored: _without(stored, id))

    def preview(self, rule: Rule) -> Preview:
        """Stories are taken as they are now, imported ones too."""
        stories = self._store.stories("heat", STORIES_PREVIEWED)
        matches = (Match(story, tuple(rule.reasons(Candidate(story)))) for story in stories)
        return Preview(len(stories), tuple(match for match in matches if match.reasons))

    def _put(self, watchlist: Watchlist) -> None:
        def with_it(stored: dict[str, Watchlist] | None) -> dict[str, Watchlist]:
            others = _without(stored, watchlist.id)
            if any(other.name.casefold() == watchlist.name.casefold() for other in others.values()):
                raise WatchlistError(f"A watchlist is called “{watchlist.name}”. Use another name.")
            if len(others) >= MOST_WATCHLISTS:
                raise WatchlistError(f"There are {MOST_WATCHLISTS} watchlists. Remove one first.")
            return others | {watchlist.id: watchlist}

        self._shelf.update(_KEY, with_it)


def _without(watchlists: dict[str, Watchlist] | None, id: str) -> dict[str, Watchlist]:
    return {key: watchlist for key, watchlist in (watchlists or {}).items() if key != id}


def _checked(name: str) -> str:
    name = name.strip()
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise WatchlistError(f"Name the watchlist in one line of up to {_LONGEST_NAME} characters.")
    return name
