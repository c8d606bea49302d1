"""What the routes take from a request, and within which limits."""

from http import HTTPStatus
from typing import Annotated, TypeAlias
from urllib.parse import quote

from fastapi import Depends, HTTPException, Query, Request
from starlette.datastructures import URL

from newsloom.records import Story, StoryId
from newsloom.store import Store

LONGEST_QUERY = 200


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


DeskStore: TypeAlias = Annotated[Store, Depends(_store)]


def _story(story_id: StoryId, store: DeskStore, request: Request) -> Story:
    story = store.story(story_id)
    if story is None:
        reason = (
            "This story is still being analysed. Try again in a moment."
            if store.resolve(story_id)
            else "This desk has no story with that id."
        )
        raise HTTPException(HTTPStatus.NOT_FOUND, reason)
    if story.id != story_id:
        path = request.scope["route"].path.format(story_id=quote(story.id, safe=""))
        location = {"Location": str(URL(path).replace(query=request.url.query))}
        raise HTTPException(HTTPStatus.MOVED_PERMANENTLY, "This story was merged.", location)
    return story


RequestedStory: TypeAlias = Annotated[Story, Depends(_story)]
PageNumber: TypeAlias = Annotated[int, Query(ge=1, le=1_000_000)]
PageSize: TypeAlias = Annotated[int, Query(ge=1, le=200)]
Words: TypeAlias = Annotated[
    str, Query(max_length=LONGEST_QUERY, description="Words that an item must all hold.")
]
