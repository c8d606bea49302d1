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
_LISTS_FORMAT = 1
_LISTED_AT_ONCE = 100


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
    """All the marks that were made on one id."""

    claim: Claim | None = None
    watches: dict[str, Mark] = field(default_factory=dict)
    dismissals: dict[str, Mark] = field(default_factory=dict)

    def list_keys(self, story: StoryId) -> dict[str, str]:
        """The name of each list that the story is on, with its key there. Keys sort by time."""
        times = {"claimed": self.claim.at} if self.claim else {}
        times |= {f"watched by {editor}": mark.at for editor, mark in self.watches.items()}
        times |= {f"dismissed by {editor}": mark.at for editor, mark in self.dismissals.items()}
        return {name: f"{at:%Y%m%d%H%M%S%f} {story}" for name, at in times.items()}


class Marks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._shelf = Shelf(store, MARKS_SHELF, _Note)
        self._formats = Shelf(store, "formats", int)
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
        return self._stories_on("claimed")

    def watched(self, editor: str) -> Iterator[Story]:
        return self._stories_on(f"watched by {editor}")

    def dismissed(self, editor: str) -> Iterator[Story]:
        """Without those that have returned."""
        stories = self._stories_on(f"dismissed by {editor}")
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
        self._change(notes, lambda note: replace(note, watches=_without(note.watches, editor)))

    def dismiss(self, id: StoryId, editor: str, now: datetime) -> None:
        story, _ = self._current(id)
        mark = {editor: Mark(now, story.independent_publishers)}
        self._change([story.id], lambda note: replace(note, dismissals=note.dismissals | mark))

    def restore(self, id: StoryId, editor: str) -> None:
        _, notes = self._current(id)
        self._change(
            notes, lambda note: replace(note, dismissals=_without(note.dismissals, editor))
        )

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
            if note := self._shelf.update(story, changed):
                self._put_on_lists(story, note)

    def _put_on_lists(self, story: StoryId, note: _Note) -> None:
        for name, key in note.list_keys(story).items():
            self._list(name).put(key, story)

    def _stories_on(self, name: str) -> Iterator[Story]:
        """The latest mark first. Marks pile up for years, so each is read only when reached."""
        if self._formats.get("mark lists") != _LISTS_FORMAT:
            for id, note in self._shelf.last().items():
                self._put_on_lists(id, note)
            self._formats.put("mark lists", _LISTS_FORMAT)
        listed = set()
        for id in self._ids_on(name):
            if (story := self._store.story(id)) and story.id not in listed:
                listed.add(story.id)
                yield story

    def _ids_on(self, name: str) -> Iterator[StoryId]:
        """An entry whose mark has been taken back, or has expired, is removed when it is met."""
        shelf, offset = self._list(name), 0
        while entries := shelf.last(_LISTED_AT_ONCE, offset):
            notes = self._shelf.get_many(set(entries.values()))
            in_force = {note.list_keys(id).get(name) for id, note in notes.items()}
            if ended := entries.keys() - in_force:
                shelf.put_many(dict.fromkeys(ended))
            yield from (id for key, id in entries.items() if key in in_force)
            offset += len(entries) - len(ended)

    def _list(self, name: str) -> Shelf[StoryId]:
        return Shelf(self._store, f"stories {name}", StoryId)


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


def _without(marks: dict[str, Mark], editor: str) -> dict[str, Mark]:
    return {name: mark for name, mark in marks.items() if name != editor}
