"""Turning a stored correction into the story writer's decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from newsloom.identity import story_id
from newsloom.pipeline.attempts import OUTAGES
from newsloom.records import Correction, Item, ItemId, Placement, StoryId
from newsloom.store import Changes, Decisions, Store, Update
from newsloom.stories.corrections import Transfer, transfer, transfer_back
from newsloom.stories.cues import reply_cues
from newsloom.stories.links import is_pointer


class _RefusalError(Exception):
    """The correction makes no sense for the stories as they now are."""


def carry_out(correction: Correction, store: Store) -> Decisions:
    undoing = correction.state == "undoing"
    done = replace(correction, state="undone" if undoing else "applied", refusal=None)
    try:
        if undoing:
            return _undo(done, store)
        return _detach(done, store) if correction.action == "detach" else _move(done, store)
    except OUTAGES:
        raise
    except _RefusalError as error:
        return refuse(correction, str(error))
    except Exception as error:
        # Left waiting, it would be tried before every batch, and stop them all.
        return refuse(correction, f"Newsloom met an unexpected {error!r}, and changed nothing.")


def refuse(correction: Correction, reason: str) -> Decisions:
    undoing = correction.state == "undoing"
    refused = replace(correction, state="applied" if undoing else "refused", refusal=reason)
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
    action = "merge" if moved.empties else correction.action
    applied = replace(correction, action=action, story=story, target=target, before=before)
    return _decisions(applied, moved, members, story, target)


def _detach(correction: Correction, store: Store) -> Decisions:
    posts = store.posts(correction.items)
    story = _only_story(correction.items, posts, "post")
    return Decisions(
        updates=[_place_post(post.id, None) for post in posts],
        woken=store.posts_cued(reply_cues(posts), 1),
        correction=replace(correction, story=story, before=_placements(posts)),
    )


def _undo(correction: Correction, store: Store) -> Decisions:
    for later in reversed(store.corrections(["applied"])):
        if later.number > correction.number and later.before.keys() & correction.before.keys():
            raise _RefusalError(f"Correction {later.number} moved the same items. Undo it first.")
    origin = _living(correction.story, store)
    if correction.action == "detach":
        before = correction.before
        return Decisions(
            updates=[_place_post(post, replace(before[post], story=origin)) for post in before],
            woken=store.posts_cued(reply_cues(store.posts(before)), 1),
            correction=correction,
        )
    target = _living(correction.target, store)
    if correction.action == "merge":
        # The story that the merge ended gets its id back.
        origin = str(correction.story)
    if origin == target:
        raise _RefusalError(f"Its stories have since been merged into {target}. Undo that first.")
    members = _members(target, store)
    since = None if correction.action == "split" else correction.made
    moved = transfer_back(correction.before, members, origin, since)
    return _decisions(correction, moved, members, target, origin)


def _decisions(
    correction: Correction, moved: Transfer, members: Sequence[Item], story: StoryId, to: StoryId
) -> Decisions:
    updates = [
        _place_post(item.id, placement)
        if item.kind == "post"
        else Update(item.id, {"placement": placement, "copy_of": placement.original}, None)
        for item in members
        if (placement := moved.placements.get(item.id))
    ]
    merges = [(story, to)] if moved.empties else []
    return Decisions(updates=updates, merges=merges, correction=correction)


def _place_post(post: ItemId, placement: Placement | None) -> Update:
    """With no placement, the post is detached.

    It is judged anew, since what counts as an echo depends on its story; and it first follows its
    pointer again, since what that points at may be elsewhere by now.
    """
    changes = Changes(placement=placement, detached=placement is None, share=None, sentiment=None)
    return Update(post, changes, "stories" if placement and is_pointer(placement) else "sentiment")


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
