"""A person, organisation or place, across the stories that name it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from fastapi import HTTPException

from newsloom.records import Stance, Story
from newsloom.store import Store, StoryFilter
from newsloom.store.shelves import appraisals

STORIES_READ = 30
_MOST_COMPANIONS = 12


@dataclass(frozen=True, slots=True)
class Profile:
    """From the entity's hottest stories. `companions` counts those that another name shares.

    Stances stay with their stories: added up, they would count one author several times.
    """

    name: str
    type: str
    companions: dict[str, int]
    stances: Sequence[tuple[Story, Stance]]


def profile_of(store: Store, name: str) -> Profile:
    key = name.casefold()
    stories = store.stories("heat", STORIES_READ, where=StoryFilter(entity=name))
    named = [entity for story in stories for entity in story.entities]
    own = Counter((e.name, e.type) for e in named if e.name.casefold() == key)
    if not own:
        raise HTTPException(HTTPStatus.NOT_FOUND, f"No story has “{name}” among its names.")
    others = Counter(entity.name for entity in named if entity.name.casefold() != key)
    appraised = appraisals(store).get_many([story.id for story in stories])
    stances = [
        (story, stance)
        for story in stories
        if story.id in appraised
        for stance in appraised[story.id].stances
        if stance.entity.casefold() == key
    ]
    (spelling, type), _ = own.most_common(1)[0]
    return Profile(spelling, type, dict(others.most_common(_MOST_COMPANIONS)), stances)
