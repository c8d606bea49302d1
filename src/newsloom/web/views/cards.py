"""Stories as one editor sees them, and the lists in which they stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from newsloom.export import story_span
from newsloom.newsroom import Novelty, Standing, StoryMarks, standing
from newsloom.records import Story
from newsloom.store import StoryFilter, StoryOrder
from newsloom.web.clock import When
from newsloom.web.views.dismissals import without_dismissed
from newsloom.web.views.fields import Fields, Words
from newsloom.web.views.paging import Page, page_of, turn_to
from newsloom.web.visits import Visit

View: TypeAlias = Literal["all", "missing", "ours", "claimed", "watched", "dismissed"]


class StoryQuery(Fields):
    """The views of marked stories come latest mark first, and take no filter."""

    view: View = "all"
    order: StoryOrder = "heat"
    entity: Words | None = None
    least: Annotated[int, Field(ge=0, le=1000, description="Independent publishers.")] = 0


@dataclass(frozen=True, slots=True)
class Card:
    """There is no `standing` until some publisher is marked as ours."""

    story: Story
    marks: StoryMarks
    novelty: Novelty | None
    standing: Standing | None
    started: When
    updated: When


def list_stories(
    visit: Visit, query: StoryQuery, page: int, size: int, *, hide_dismissed: bool = False
) -> Page[Story]:
    marks, editor = visit.desk.marks, visit.caller.name
    where = StoryFilter(entity=query.entity, least_publishers=query.least)
    match query.view:
        case "claimed":
            return page_of(marks.claimed(), page, size)
        case "watched":
            return page_of(marks.watched(editor), page, size)
        case "dismissed":
            return page_of(marks.dismissed(editor), page, size)
        case "missing" | "ours":
            if not (ours := visit.desk.ours.names()):
                return page_of([], page, size)
            is_ours = query.view == "ours"
            where = replace(where, covered_by=ours) if is_ours else replace(where, missed_by=ours)
    fetch = partial(visit.store.stories, query.order, where=where)
    return turn_to(
        page, size, partial(without_dismissed, visit, fetch) if hide_dismissed else fetch
    )


def cards_of(visit: Visit, stories: Sequence[Story]) -> list[Card]:
    desk, editor = visit.desk, visit.caller.name
    marks, ours = desk.marks.of(stories, editor), desk.ours.names()
    novelties = desk.seen.novelties(editor, stories, visit.now)
    return [
        Card(
            story,
            marks[story.id],
            novelties.get(story.id),
            standing(story, ours) if ours else None,
            *map(When.of, story_span(visit.store, story)),
        )
        for story in stories
    ]


def note_as_seen(visit: Visit, cards: Sequence[Card]) -> None:
    """Noted after the answer, which would otherwise wait for whoever else is writing."""
    stories = [card.story for card in cards]
    visit.afterwards.add_task(visit.desk.seen.look, visit.caller.name, stories, visit.now)
