"""Lists of stories that close up over those that the editor has dismissed."""

from collections.abc import Callable, Sequence

from newsloom.records import Story
from newsloom.web.visits import Visit

# Closing up takes reading the list from its top. Further down, a page is just left shorter.
_STORIES_SIFTED = 300


def without_dismissed(
    visit: Visit, fetch: Callable[[int, int], Sequence[Story]], limit: int, offset: int
) -> list[Story]:
    """What `fetch(limit, offset)` would give if the dismissed near the top were not listed."""
    kept: list[Story] = []
    read = 0
    while read < _STORIES_SIFTED and (lacking := offset + limit - len(kept)) > 0:
        wanted = min(max(lacking, limit), _STORIES_SIFTED - read)
        stories = fetch(wanted, read)
        marks = visit.desk.marks.of(stories, visit.caller.name)
        kept += [story for story in stories if not marks[story.id].dismissed]
        if len(stories) < wanted:
            return kept[offset : offset + limit]
        read += wanted
    shown = kept[offset : offset + limit]
    if len(shown) < limit:
        shown += fetch(limit - len(shown), read + max(offset - len(kept), 0))
    return shown
