"""What an editor's correction, or its undoing, does to the items of a story."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from newsloom.records import Article, Item, ItemId, Placement, StoryId


@dataclass(frozen=True, slots=True)
class Transfer:
    """New placements, and whether they leave the story that they come from with no article."""

    placements: Mapping[ItemId, Placement]
    empties: bool


def transfer(chosen: Collection[ItemId], members: Sequence[Item], target: StoryId) -> Transfer:
    """Take the chosen articles to `target`, with their copies and the posts that they drew."""
    dependants = [item for item in members if not isinstance(item, Article) or item.copy_of]
    moving = _with_followers(chosen, dependants)
    # A copy stays one while it moves with its original. Parted from it, it is a report of its own.
    copies = {item.id for item in members if item.placement and item.placement.original in moving}
    by_editor = dict.fromkeys(set(chosen) - copies, Placement(target, "editor"))
    if not _empties(moving, members):
        # Their words would draw these posts back to the story that they leave.
        by_editor |= {
            item.id: replace(item.placement, story=target, rule="editor")
            for item in members
            if item.id in moving and item.placement and item.placement.rule == "text"
        }
    return _transfer(moving, members, target, by_editor)


def transfer_back(
    before: Mapping[ItemId, Placement],
    members: Sequence[Item],
    origin: StoryId,
    since: datetime | None,
) -> Transfer:
    """Put items back as they were `before`, with whatever they have drawn to them.

    An article that the desk had before `since` was in its story already, and stays.
    """
    dependants = [
        item for item in members if item.kind == "post" or not since or item.first_seen > since
    ]
    restored = {item: replace(placement, story=origin) for item, placement in before.items()}
    return _transfer(_with_followers(before, dependants), members, origin, restored)


def _transfer(
    moving: Collection[ItemId],
    members: Sequence[Item],
    target: StoryId,
    given: Mapping[ItemId, Placement],
) -> Transfer:
    empties = _empties(moving, members)
    placements = {
        item.id: given.get(item.id) or replace(item.placement, story=target)
        for item in members
        if item.placement and (empties or item.id in moving)
    }
    return Transfer(placements, empties)


def _empties(moving: Collection[ItemId], members: Sequence[Item]) -> bool:
    return all(item.id in moving for item in members if isinstance(item, Article))


def _with_followers(leaders: Iterable[ItemId], others: Iterable[Item]) -> set[ItemId]:
    drawn: defaultdict[ItemId | None, list[ItemId]] = defaultdict(list)
    for item in others:
        if isinstance(item, Article) and item.copy_of:
            drawn[item.copy_of].append(item.id)
        elif item.placement and item.placement.rule != "found":
            drawn[item.placement.nearest].append(item.id)
    moving = list(leaders)
    for item_id in moving:
        moving += drawn.pop(item_id, [])
    return set(moving)
