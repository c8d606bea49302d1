"""Watchlists as a request gives them."""

import re
from http import HTTPStatus
from typing import Annotated, Self, TypeAlias

from fastapi import HTTPException
from pydantic import AfterValidator, Field

from newsloom.newsroom import Rule, Watchlist
from newsloom.web.views.fields import Fields
from newsloom.web.visits import Visit


def _terms(sent: tuple[str, ...]) -> tuple[str, ...]:
    terms = (term.strip() for text in sent for term in re.split(r"[,\r\n]", text))
    return tuple(dict.fromkeys(filter(None, terms)))


_Terms: TypeAlias = Annotated[
    tuple[Annotated[str, Field(max_length=10_000)], ...],
    AfterValidator(_terms),
    Field(description="Any one will do. Commas and line ends part them too."),
]


class Conditions(Fields):
    """All that are given must hold."""

    words: _Terms = ()
    entities: _Terms = ()
    publishers: Annotated[int | None, Field(description="Independent ones, at least.")] = None
    swing: Annotated[int | None, Field(description="In percentage points, at least.")] = None

    def rule(self) -> Rule:
        return Rule(
            words=self.words,
            entities=self.entities,
            publishers=self.publishers,
            swing=self.swing,
        )


class Draft(Conditions):
    name: Annotated[str, Field(max_length=1000)] = ""

    @classmethod
    def of(cls, watchlist: Watchlist) -> Self:
        rule = watchlist.rule
        return cls(
            name=watchlist.name,
            words=rule.words,
            entities=rule.entities,
            publishers=rule.publishers,
            swing=rule.swing,
        )


def find_watchlist(visit: Visit, id: str) -> Watchlist:
    watchlist = visit.desk.watchlists.get(id)
    if watchlist is None:
        raise HTTPException(HTTPStatus.NOT_FOUND, "This desk has no watchlist with that id.")
    return watchlist


def save_watchlist(visit: Visit, id: str | None, draft: Draft) -> Watchlist:
    watchlists = visit.desk.watchlists
    if id is None:
        return watchlists.add(draft.name, draft.rule(), visit.caller.name, visit.now)
    return watchlists.change(find_watchlist(visit, id).id, draft.name, draft.rule(), visit.now)
