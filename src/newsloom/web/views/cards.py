"""Stories as one editor sees them, and the lists in which they stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from newsloom.export import story_span
from newsloom.newsroom import Novelty, Standing, StoryMarks, standing
from newsloom.records import Story
from newsloom.store import StoryFilter, StoryOrder
from newsloom.web.clock import When
from newsloom.web.views.days import Days
from newsloom.web.views.fields import Words
from newsloom.web.views.paging import Page, fetch_page, in_batches, page_of
from newsloom.web.visits import Visit

View: TypeAlias = Literal["all", "missing", "ours", "claimed", "watched", "dismissed"]


class StoryChoice(Days):
    """What every list of stories takes. The days are those on which a story began."""

    order: StoryOrder = "heat"
    least: Annotated[int, Field(ge=0, le=1000, description="Publishers, at least.")] = 0


class StoryQuery(StoryChoice):
    """The views of marked stories come latest mark first, and take no filter."""

    view: View = "all"
    entity: Words | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """There is no `standing` until some publisher is marked as ours."""

    story: Story
    marks: StoryMarks
    novelty: Novelty | None
    standing: Standing | None
    started: When
    updated: When


def list_cards(
    visit: Visit, query: StoryQuery, page: int, size: int, *, hide_dismissed: bool = False
) -> Page[Card]:
    marks, editor = visit.desk.marks, visit.caller.name
    as_cards = partial(cards_of, visit)
    since, until = query.span(visit.clock)
    where = StoryFilter(entity=query.entity, least_publishers=query.least, since=since, until=until)
    match query.view:
        case "claimed":
            return page_of(marks.claimed(), page, size).load(as_cards)
        case "watched":
            return page_of(marks.watched(editor), page, size).load(as_cards)
        case "dismissed":
            return page_of(marks.dismissed(editor), page, size).load(as_cards)
        case "missing" | "ours":
            if not (ours := visit.desk.ours.names()):
                return page_of([], page, size)
            is_ours = query.view == "ours"
            where = replace(where, covered_by=ours) if is_ours else replace(where, missed_by=ours)
    fetch = partial(visit.store.stories, query.order, where=where)
    check_days = query.span_is_too_wide(visit.clock)
    if not (hide_dismissed or check_days):
        return fetch_page(page, size, fetch).load(as_cards)
    batches = in_batches(fetch)
    stories = chain.from_iterable(_undismissed(visit, b) if hide_dismissed else b for b in batches)
    in_days = (s for s in stories if not check_days or _began_in(visit, s, query))
    return page_of(in_days, page, size).load(as_cards)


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


def _undismissed(visit: Visit, stories: Sequence[Story]) -> list[Story]:
    marks = visit.desk.marks.of(stories, visit.caller.name)
    return [story for story in stories if not marks[story.id].dismissed]


def _began_in(visit: Visit, story: Story, days: Days) -> bool:
    started, _ = story_span(visit.store, story)
    return days.include(When.of(started), visit.clock)
