"""Editors' corrections: asking the story writer for one, and telling what came of it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from itertools import chain
from typing import Annotated, Literal

from fastapi import HTTPException
from pydantic import Field

from newsloom.errors import NewsloomError
from newsloom.records import Correction, Item, Story, StoryId
from newsloom.store import Store
from newsloom.web.views.fields import Fields, Id
from newsloom.web.views.paging import Page, in_batches, page_of
from newsloom.web.visits import Visit

_WAITING = ("waiting", "undoing")
_SECONDS_FOR_THE_WRITER = 2
_SECONDS_BETWEEN_LOOKS = 0.05


class CorrectionRequest(Fields):
    """A merge takes `story` into `target`. A split takes the articles in `items` into a new story,
    and a move into `target`. A detach takes the posts in `items` out of their story.
    """

    action: Literal["merge", "split", "move", "detach"]
    story: Id | None = None
    target: Id | None = None
    items: Annotated[tuple[Id, ...], Field(max_length=500)] = ()

    @property
    def lacks_target(self) -> bool:
        return self.action in ("merge", "move") and self.target is None

    def check_subject(self) -> None:
        if self.action == "merge" and self.story is None:
            raise NewsloomError("Name the story to merge.")
        if self.action != "merge" and not self.items:
            kind = "post" if self.action == "detach" else "article"
            raise NewsloomError(f"Choose at least one {kind} to {self.action}.")


@dataclass(frozen=True, slots=True)
class CorrectionDetails:
    """A correction with what it is about. `item` is the first of those that it moves."""

    correction: Correction
    item: Item | None
    story: Story | None
    target: Story | None


def correct(visit: Visit, request: CorrectionRequest) -> Correction:
    request.check_subject()
    if request.lacks_target:
        raise NewsloomError(f"A {request.action} needs a target: the story that takes them.")
    correction = Correction(
        action=request.action,
        made=visit.now,
        by=visit.caller.name,
        items=() if request.action == "merge" else request.items,
        story=request.story,
        target=request.target if request.action in ("merge", "move") else None,
    )
    return _outcome(visit, visit.store.add_correction(correction).number)


def undo(visit: Visit, number: int) -> Correction:
    if not visit.store.request_undo(number, visit.caller.name):
        raise HTTPException(HTTPStatus.CONFLICT, f"No correction {number} is in force.")
    return _outcome(visit, number)


def list_corrections(store: Store, story: StoryId | None, page: int, size: int) -> Page[Correction]:
    """The latest first: all, or those that took something from or to a story."""
    made = (each for each in _latest_first(store) if story is None or _concerns(each, story))
    return page_of(made, page, size)


def waiting_corrections(store: Store, story: StoryId) -> list[Correction]:
    return [each for each in store.corrections(_WAITING) if _concerns(each, story)]


def details_of(store: Store, correction: Correction) -> CorrectionDetails:
    first = [*(correction.items or correction.before)][:1]
    items = store.posts(first) if correction.action == "detach" else store.articles(first)
    story, target = (
        store.story(id) if id else None for id in (correction.story, correction.target)
    )
    return CorrectionDetails(correction, items[0] if items else None, story, target)


def _latest_first(store: Store) -> Iterator[Correction]:
    return chain.from_iterable(in_batches(store.latest_corrections))


def _concerns(correction: Correction, story: StoryId) -> bool:
    return story in (correction.story, correction.target)


def _outcome(visit: Visit, number: int) -> Correction:
    """A running writer gets a moment, so that the answer can usually tell the outcome."""
    store = visit.store
    lease = store.lease("stories")
    patience = _SECONDS_FOR_THE_WRITER if lease and lease.expires > visit.now else 0
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline and not _has_caught_up(store, number):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return next(each for each in _latest_first(store) if each.number == number)


def _has_caught_up(store: Store, number: int) -> bool:
    is_waiting = any(each.number == number for each in store.corrections(_WAITING))
    return not (is_waiting or store.pending())
