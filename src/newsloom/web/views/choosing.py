"""The stories on offer when an editor needs a second one: to merge into, move to or compare."""

from datetime import timedelta

from newsloom.records import Story
from newsloom.store import StoryFilter
from newsloom.web.views.cards import Card, cards_of
from newsloom.web.views.search import SearchQuery, find_stories
from newsloom.web.views.stories import related_to
from newsloom.web.visits import Visit

_MOST = 12
_NEARBY = timedelta(days=2)


def other_stories(visit: Visit, story: Story, words: str, lang: str | None = None) -> list[Card]:
    """Found by their words or id. Otherwise related ones, and big ones nearby."""
    store = visit.store
    if words:
        found = [store.story(words), *find_stories(visit, SearchQuery(q=words, lang=lang), _MOST)]
    else:
        where = StoryFilter(lang=lang, since=story.started - _NEARBY, until=story.updated + _NEARBY)
        found = [other for other, _ in related_to(store, story.id)]
        found += store.stories("biggest", _MOST, where=where)
    others = {other.id: other for other in found if other and other.id != story.id}
    return cards_of(visit, [each for each in others.values() if lang in (None, each.lang)][:_MOST])
