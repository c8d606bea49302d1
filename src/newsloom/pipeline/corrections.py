"""Turning a stored correction into the story writer's decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from newsloom.identity import story_id
from newsloom.records import Correction, Item, ItemId, Placement, StoryId
from newsloom.store import Decisions, Store, Update
from newsloom.stories.corrections import Transfer, transfer, transfer_back


class _RefusalError(Exception):
    """The correction makes no sense for the stories as they now are."""


def carry_out(correction: Correction, store: Store) -> Decisions:
    undoing = correction.state == "undoing"
    done = replace(correction, state="undone" if undoing else "applied", refusal=None)
    try:
        if undoing:
            return _undo(done, store)
        return _detach(done, store) if correction.action == "detach" else _move(done, store)
    except _RefusalError as refusal:
        refused = replace(done, state="applied" if undoing else "refused", refusal=str(refusal))
        return Decisions(correction=refused)


def _move(correction: Correction, store: Store) -> Decisions:
    if correction.action == "merge":
        story = _living(correction.story, store)
        chosen = store.members(story, "article")
    else:
        chosen = list(correction.items)
        story = _only_story(chosen, store.articles(chosen), "article")
    members = _members(story, store)
    if correction.action == "split":
        target = story_id(f"correction {correction.number} of {story}")
    else:
        target = _living(correction.target, store)
        if target == story:
            raise _RefusalError(f"That is already in story {target}.")
        if store.articles(store.members(target, "article", 1))[0].lang != members[0].lang:
            raise _RefusalError(f"Stories {story} and {target} are in different languages.")
    moved = transfer(chosen, members, target)
    if correction.action == "split" and moved.empties:
        raise _RefusalError(f"A split must leave story {story} an article that is not a copy.")
    before = _placements([item for item in members if item.id in moved.placements])
    applied = replace(correction, story=story, target=target, before=before)
    return _decisions(applied, moved, members, story, target)


def _detach(correction: Correction, store: Store) -> Decisions:
    posts = store.posts(correction.items)
    story = _only_story(correction.items, posts, "post")
    return Decisions(
        updates=[Update(post.id, {"placement": None, "detached": True}, None) for post in posts],
        correction=replace(correction, story=story, before=_placements(posts)),
    )


def _undo(correction: Correction, store: Store) -> Decisions:
    for later in reversed(store.corrections(["applied"])):
        if later.number > correction.number and later.before.keys() & correction.before.keys():
            raise _RefusalError(f"Correction {later.number} moved the same items. Undo it first.")
    origin = _living(correction.story, store)
    if correction.action == "detach":
        updates = [
            Update(post, {"placement": replace(was, story=origin), "detached": False}, "sentiment")
            for post, was in correction.before.items()
        ]
        return Decisions(updates=updates, correction=correction)
    target = _living(correction.target, store)
    if origin == target:
        # The story was ended by this correction, and gets its id back.
        origin = str(correction.story)
    if origin == target:
        return Decisions(correction=correction)
    members = _members(target, store)
    moved = transfer_back(correction.before, members, origin)
    return _decisions(correction, moved, members, target, origin)


def _decisions(
    correction: Correction, moved: Transfer, members: Sequence[Item], story: StoryId, to: StoryId
) -> Decisions:
    # Whether a post only echoes a headline depends on its story.
    updates = [
        Update(item.id, {"placement": placement}, "sentiment" if item.kind == "post" else None)
        for item in members
        if (placement := moved.placements.get(item.id))
    ]
    merges = [(story, to)] if moved.empties else []
    return Decisions(updates=updates, merges=merges, correction=correction)


def _living(story: StoryId | None, store: Store) -> StoryId:
    living = store.resolve(story) if story else None
    if living is None:
        raise _RefusalError(f"There is no story {story}.")
    return living


def _only_story(ids: Sequence[ItemId], found: Sequence[Item], kind: str) -> StoryId:
    placements = _placements(found)
    for item in ids:
        if item not in placements:
            raise _RefusalError(f"No story has the {kind} {item}.")
    stories = {placement.story for placement in placements.values()}
    if len(stories) != 1:
        raise _RefusalError(f"Name {kind}s of one story at a time.")
    return stories.pop()


def _members(story: StoryId, store: Store) -> list[Item]:
    articles, posts = store.members(story, "article"), store.members(story, "post")
    return [*store.articles(articles), *store.posts(posts)]


def _placements(items: Sequence[Item]) -> Mapping[ItemId, Placement]:
    return {item.id: item.placement for item in items if item.placement}
