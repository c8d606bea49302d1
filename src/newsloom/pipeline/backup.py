"""Backing up a desk while it runs, and restoring one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TypeAlias

from newsloom.pipeline.lease import seized
from newsloom.store import Duty, Store
from newsloom.store.backup_file import check_backup, check_free, read_backup, write_backup
from newsloom.store.entries import Entry, ItemEntry, StoryEntry

# Is told the share of the work that is done.
Progress: TypeAlias = Callable[[float], object]

_ENTRIES_BETWEEN_REPORTS = 1000
# The duties that move items between stories or remove them.
_PAUSED: tuple[Duty, ...] = ("upkeep", "stories")


def back_up(
    store: Store, path: Path, progress: Progress = lambda share: None, *, overwrite: bool = False
) -> Counter[str]:
    """Counts each `article`, `post` and `story` that the file holds."""
    if not overwrite:
        check_free(path)
    counts: Counter[str] = Counter()
    held = store.counts()
    with ExitStack() as paused:
        for duty in () if store.has_snapshots else _PAUSED:
            paused.enter_context(seized(store, duty))
        entries = _counted(store.dump(), counts, held.articles + held.posts, progress)
        write_backup(path, entries, overwrite=overwrite)
    return counts


def restore(store: Store, path: Path, progress: Progress = lambda share: None) -> Counter[str]:
    name, entries = check_backup(path)
    counts: Counter[str] = Counter()
    store.load(_counted(read_backup(path), counts, entries, progress), name)
    return counts


def _counted(
    entries: Iterable[Entry], counts: Counter[str], expected: int, progress: Progress
) -> Iterator[Entry]:
    for number, entry in enumerate(entries):
        if number % _ENTRIES_BETWEEN_REPORTS == 0:
            progress(number / max(expected, number + 1))
        if isinstance(entry, ItemEntry):
            counts[entry.item.kind] += 1
        elif isinstance(entry, StoryEntry) and entry.story:
            counts["story"] += 1
        yield entry
