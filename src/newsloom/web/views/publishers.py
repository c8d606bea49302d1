"""The publishers that the desk knows, and which of them are ours."""

from dataclasses import dataclass

from newsloom.web.views.paging import Page, page_of
from newsloom.web.visits import Visit


@dataclass(frozen=True, slots=True)
class Publisher:
    name: str
    stories: int
    ours: bool


def list_publishers(visit: Visit, words: str, page: int, size: int) -> Page[Publisher]:
    """Ours first, even those with no story yet; then those with the most stories."""
    stories = visit.store.publishers()
    ours = {name.casefold(): name for name in visit.desk.ours.names()}
    keys = {name: name.casefold() for name in stories}
    keys |= {ours[key]: key for key in ours.keys() - keys.values()}
    wanted = words.casefold()
    names = [name for name, key in keys.items() if wanted in key]
    names.sort(key=lambda name: keys[name] not in ours)
    return page_of(names, page, size).each(
        lambda name: Publisher(name, stories.get(name, 0), keys[name] in ours)
    )
