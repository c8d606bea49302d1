"""Claiming, watching and dismissing stories.

A mark stays under the id on which it was made. A merged story shows the marks of all its parts,
so undoing the merge gives each part its own back.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from newsloom.errors import NewsloomError
from newsloom.newsroom.escalation import has_escalated
from newsloom.newsroom.lineage import Lineage
from newsloom.records import Story, StoryId
from newsloom.store import Shelf, Store

MARKS_SHELF = "marks"


class MarksError(NewsloomError):
    """A story cannot be marked."""


class ClaimedError(MarksError):
    def __init__(self, by: str) -> None:
        self.by = by
        super().__init__(f"{by} has claimed this story, and has to release it first.")


@dataclass(frozen=True, slots=True)
class Claim:
    editor: str
    at: datetime


@dataclass(frozen=True, slots=True)
class StoryMarks:
    """As one editor sees them. `returned` is a dismissed story that has escalated since."""

    claim: Claim | None
    watched: bool
    dismissed: bool
    returned: bool


@dataclass(frozen=True, slots=True)
class Mark:
    """When it was made, and how many independent publishers the story had then."""

    at: datetime
    publishers: int


@dataclass(frozen=True, slots=True)
class _Note:
    claim: Claim | None = None
    watches: dict[str, Mark] = field(default_factory=dict)
    dismissals: dict[str, Mark] = field(default_factory=dict)


class Marks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._shelf = Shelf(store, MARKS_SHELF, _Note)
        self._lineage = Lineage(store)

    def of(self, stories: Sequence[Story], editor: str) -> dict[StoryId, StoryMarks]:
        notes = self._lineage.notes(self._shelf, [story.id for story in stories])
        return {story.id: _as_seen(story, notes[story.id].values(), editor) for story in stories}

    def watches(self, stories: Sequence[StoryId]) -> dict[StoryId, list[Mark]]:
        """Those of all editors."""
        return {
            story: [watch for note in notes.values() for watch in note.watches.values()]
            for story, notes in self._lineage.notes(self._shelf, stories).items()
        }

    def claimed(self) -> Iterator[Story]:
        return self._having(lambda note: note.claim)

    def watched(self, editor: str) -> Iterator[Story]:
        return self._having(lambda note: note.watches.get(editor))

    def dismissed(self, editor: str) -> Iterator[Story]:
        """Without those that have returned."""
        stories = self._having(lambda note: note.dismissals.get(editor))
        return (story for story in stories if self.of([story], editor)[story.id].dismissed)

    def claim(self, id: StoryId, editor: str, now: datetime) -> None:
        story, notes = self._current(id)
        if claim := _first_claim(notes.values()):
            _check_holder(claim, editor)
            return

        def claimed(note: _Note) -> _Note:
            _check_holder(note.claim, editor)
            return replace(note, claim=Claim(editor, now))

        self._change([story.id], claimed)

    def release(self, id: StoryId, editor: str, *, force: bool = False) -> None:
        """`force` takes away the claims of other editors too."""
        _, notes = self._current(id)
        if not force:
            _check_holder(_first_claim(notes.values()), editor)

        def released(note: _Note) -> _Note:
            may_go = force or (note.claim and note.claim.editor == editor)
            return replace(note, claim=None) if may_go else note

        self._change(notes, released)

    def watch(self, id: StoryId, editor: str, now: datetime) -> None:
        story, _ = self._current(id)
        mark = {editor: Mark(now, story.independent_publishers)}
        self._change([story.id], lambda note: replace(note, watches=mark | note.watches))

    def unwatch(self, id: StoryId, editor: str) -> None:
        _, notes = self._current(id)
        self._change(notes, lambda note: replace(note, watches=_less(note.watches, editor)))

    def dismiss(self, id: StoryId, editor: str, now: datetime) -> None:
        story, _ = self._current(id)
        mark = {editor: Mark(now, story.independent_publishers)}
        self._change([story.id], lambda note: replace(note, dismissals=note.dismissals | mark))

    def restore(self, id: StoryId, editor: str) -> None:
        _, notes = self._current(id)
        self._change(notes, lambda note: replace(note, dismissals=_less(note.dismissals, editor)))

    def _current(self, id: StoryId) -> tuple[Story, dict[StoryId, _Note]]:
        story = self._store.story(id)
        if story is None:
            raise MarksError("There is no such story. Reload the page.")
        self._lineage.refresh([story.id])
        return story, self._lineage.notes(self._shelf, [story.id])[story.id]

    def _change(self, stories: Collection[StoryId], change: Callable[[_Note], _Note]) -> None:
        def changed(note: _Note | None) -> _Note | None:
            after = change(note or _Note())
            return None if after == _Note() else after

        for story in stories:
            self._lineage.track(story)
            self._shelf.update(story, changed)

    def _having(self, mark_in: Callable[[_Note], Claim | Mark | None]) -> Iterator[Story]:
        """The latest mark first. Marks pile up for years, so a story is read only when reached."""
        made = [(mark.at, id) for id, note in self._shelf.last().items() if (mark := mark_in(note))]
        listed = set()
        for _, id in sorted(made, reverse=True):
            if (story := self._store.story(id)) and story.id not in listed:
                listed.add(story.id)
                yield story


def _as_seen(story: Story, notes: Collection[_Note], editor: str) -> StoryMarks:
    sizes = [note.dismissals[editor].publishers for note in notes if editor in note.dismissals]
    returned = bool(sizes) and has_escalated(max(sizes), story.independent_publishers)
    return StoryMarks(
        claim=_first_claim(notes),
        watched=any(editor in note.watches for note in notes),
        dismissed=bool(sizes) and not returned,
        returned=returned,
    )


def _first_claim(notes: Collection[_Note]) -> Claim | None:
    claims = (note.claim for note in notes if note.claim)
    return min(claims, key=lambda claim: claim.at, default=None)


def _check_holder(claim: Claim | None, editor: str) -> None:
    if claim and claim.editor != editor:
        raise ClaimedError(claim.editor)


def _less(marks: dict[str, Mark], editor: str) -> dict[str, Mark]:
    return {name: mark for name, mark in marks.items() if name != editor}
