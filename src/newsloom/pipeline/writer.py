"""The story writer: the one stage that decides where articles and posts belong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from newsloom.pipeline.attempts import CrashGuard
from newsloom.pipeline.corrections import carry_out, refuse
from newsloom.pipeline.weavers import Weavers, read_sketches
from newsloom.records import Correction, ItemId, Placement, Post, StoryId
from newsloom.store import Decisions, Stage, Store, TooLargeError, Update
from newsloom.store.shelves import article_aliases
from newsloom.stories.cues import (
    SHARED_TERMS_TO_WAKE,
    article_cues,
    pointer_cues,
    post_cues,
    reply_cues,
)
from newsloom.stories.links import Pointers, is_pointer, linked_articles, referenced_posts
from newsloom.stories.sketch import Sketch, by_language
from newsloom.stories.weaver import Weaver, Weaving
from newsloom.stories.workshop import Workshop

# A post that the first few articles of a story did not draw is not about it.
_NEW_STORY = 3


class StoryWriter:
    """Lives as long as one tenure of the lease, whose `token` goes with each of its writes."""

    def __init__(self, store: Store, workshop: Workshop, token: int) -> None:
        self._token = token
        self._store = store
        self._weavers = Weavers(store, workshop)

    def place_articles(self, ids: Sequence[ItemId]) -> None:
        for lang, sketches in by_language(read_sketches(self._store, ids)).items():
            with self._clearing_weavers_on_failure():
                weaver = self._weavers.for_articles(lang, sketches)
                weaving = weaver.weave(sketches)
                woken = set(self._store.posts_cued(pointer_cues(weaving.placements), 1))
                for sketch in _among_the_first(sketches, weaving, weaver):
                    cues = article_cues(sketch, weaver.rarity)
                    woken.update(self._store.posts_cued(cues, SHARED_TERMS_TO_WAKE))
                updates = [
                    Update(item, {"placement": placed, "copy_of": placed.original}, None)
                    for item, placed in weaving.placements.items()
                ]
                decisions = Decisions(
                    updates=updates,
                    merges=list(weaving.merges.items()),
                    relations=weaving.relations,
                    woken=list(woken),
                )
                self._store.decide(self._token, decisions)

    def link_posts(self, ids: Sequence[ItemId]) -> None:
        posts = {post.id: post for post in self._store.posts(ids)}
        pointers = self._pointers(list(posts.values()))
        linked, cues = [], {}
        for lang, sketches in by_language(read_sketches(self._store, posts)).items():
            with self._clearing_weavers_on_failure():
                # Only the posts that point at no story need the stories in memory.
                unpointed = [each for each in sketches if not pointers.follow(posts[each.item])]
                weaver = self._weavers.for_posts(lang, unpointed)
            for sketch in sketches:
                post = posts[sketch.item]
                placement = pointers.follow(post)
                cues[post.id] = pointer_cues([*linked_articles(post), *referenced_posts(post)])
                if placement is None and not post.detached:
                    placement = _by_words(post, sketch, weaver)
                    cues[post.id] += post_cues(sketch, weaver.rarity)
                linked.append(replace(post, placement=placement))
                pointers.note(linked[-1])
        moved = [post for post in linked if post.story != posts[post.id].story]
        # Replies follow a post that has moved: those stored before, and those earlier in the batch.
        woken = self._store.posts_cued(reply_cues(moved), 1)
        woken += [post.id for post in linked if pointers.follow(post) not in (None, post.placement)]
        updates = []
        for post in linked:
            # Even within its story, a new link may show that the post only echoes a headline.
            is_judged = post == posts[post.id] and (post.share or post.sentiment)
            stage: Stage | None = None if is_judged else "sentiment"
            updates.append(Update(post.id, {"placement": post.placement}, stage, made_from=post))
        self._store.decide(self._token, Decisions(updates=updates, cues=cues, woken=woken))

    def apply_corrections(self) -> int:
        corrections = self._store.corrections(["waiting", "undoing"])
        for correction in corrections:
            self._apply(correction)
        return len(corrections)

    def _apply(self, correction: Correction) -> None:
        def attempt() -> None:
            try:
                self._store.decide(self._token, carry_out(correction, self._store))
            except TooLargeError as error:
                give_up(str(error))

        def give_up(reason: str) -> None:
            self._store.decide(self._token, refuse(correction, reason))

        self._weavers.clear()
        guard = CrashGuard(self._store, "corrections")
        guard.run([str(correction.number)], lambda _: attempt(), lambda _, reason: give_up(reason))

    def _pointers(self, posts: Sequence[Post]) -> Pointers:
        linked = {id for post in posts for id in linked_articles(post)}
        aliases = article_aliases(self._store).get_many(linked)
        articles = self._store.articles(linked | set(aliases.values()))
        stories = {article.id: article.story for article in articles if article.story}
        stories |= {new: stories[old] for new, old in aliases.items() if old in stories}
        handles = {handle for post in posts for handle in referenced_posts(post)}
        return Pointers(stories, self._store.posts_known_as(handles))

    @contextmanager
    def _clearing_weavers_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._weavers.clear()
            raise


def _among_the_first(
    sketches: Sequence[Sketch], weaving: Weaving, weaver: Weaver
) -> Iterator[Sketch]:
    """Those of a batch that are among their story's first articles, however many came after."""
    later: Counter[StoryId] = Counter()
    for sketch in reversed(sketches):
        story = weaving.placements[sketch.item].story
        if weaver.sizes[story] - later[story] <= _NEW_STORY:
            yield sketch
        later[story] += 1


def _by_words(post: Post, sketch: Sketch, weaver: Weaver) -> Placement | None:
    """A post keeps the place that an editor gave it, and its story while no other matches."""
    held = post.placement if post.placement and not is_pointer(post.placement) else None
    return held if held and held.rule == "editor" else weaver.link(sketch) or held
