"""Merging, splitting and moving, and the list in which each can be undone."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Form, Path, Query, Response

from newsloom.records import Correction, Story, StoryId
from newsloom.store import Store
from newsloom.web.rendering import address, redirect, render
from newsloom.web.views.corrections import Order, account_of, correct, list_corrections, undo
from newsloom.web.views.fields import Id, PageNumber, Words
from newsloom.web.views.stories import find_story, related_to
from newsloom.web.visits import Editor, Viewer, Visit

_CORRECTIONS_A_PAGE = 20
_ARTICLES_SEARCHED = 100
_MOST_TARGETS = 12

router = APIRouter()


@router.get("/corrections")
def corrections_page(visit: Viewer, story: Id | None = None, page: PageNumber = 1) -> Response:
    made = list_corrections(visit.store, story, page, _CORRECTIONS_A_PAGE)
    accounts = [account_of(visit.store, correction) for correction in made.entries]
    return render(visit, "corrections.html", story=story, page=made, accounts=accounts)


@router.post("/corrections")
def make_correction(visit: Editor, order: Annotated[Order, Form()]) -> Response:
    if order.lacks_target and order.story:
        order.check_subject()
        return redirect(visit, address(f"/stories/{order.story}/target", items=order.items))
    return _to_outcome(visit, correct(visit, order))


@router.post("/corrections/{number}/undo")
def undo_correction(visit: Editor, number: Annotated[int, Path(ge=1, le=2**62)]) -> Response:
    return _to_outcome(visit, undo(visit, number))


@router.get("/stories/{story_id}/target")
def target_page(
    visit: Editor,
    story_id: StoryId,
    items: Annotated[list[Id] | None, Query()] = None,
    q: Words = "",
) -> Response:
    """Chooses the story that takes the `items` or, without any, the whole story."""
    store, story = visit.store, find_story(visit, story_id)
    found = _found(store, q) if q else _nearby(store, story)
    targets = {each.id: each for each in found if each.id != story.id and each.lang == story.lang}
    return render(
        visit,
        "target.html",
        story=story,
        items=items or [],
        articles=store.articles(items or []),
        words=q,
        targets=list(targets.values())[:_MOST_TARGETS],
    )


def _to_outcome(visit: Visit, correction: Correction) -> Response:
    return redirect(visit, f"/corrections#correction-{correction.number}")


def _nearby(store: Store, story: Story) -> list[Story]:
    related = [other for other, _ in related_to(store, story.id)]
    return related + store.stories("heat", _MOST_TARGETS)


def _found(store: Store, words: str) -> list[Story]:
    """The story with that id, and those with an article that holds the words."""
    articles = store.articles(store.search("article", words, _ARTICLES_SEARCHED))
    ids = dict.fromkeys([words, *(each.story for each in reversed(articles) if each.story)])
    return list(islice(filter(None, map(store.story, ids)), 2 * _MOST_TARGETS))
