"""Backing up a desk while it runs, and restoring one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from newsloom.pipeline.lease import seized
from newsloom.store import Duty, Store
from newsloom.store.backup_file import check_backup, check_free, read_backup, write_backup
from newsloom.store.entries import Entry, ItemEntry, StoryEntry

# The duties that move items between stories or remove them.
_PAUSED: tuple[Duty, ...] = ("upkeep", "stories")


def back_up(store: Store, path: Path, *, overwrite: bool = False) -> Counter[str]:
    """Counts each `article`, `post` and `story` that the file holds."""
    if not overwrite:
        check_free(path)
    counts: Counter[str] = Counter()
    with ExitStack() as paused:
        for duty in () if store.has_snapshots else _PAUSED:
            paused.enter_context(seized(store, duty))
        write_backup(path, _counted(store.dump(), counts), overwrite=overwrite)
    return counts


def restore(store: Store, path: Path) -> Counter[str]:
    name = check_backup(path)
    counts: Counter[str] = Counter()
    store.load(_counted(read_backup(path), counts), name)
    return counts


def _counted(entries: Iterable[Entry], counts: Counter[str]) -> Iterator[Entry]:
    for entry in entries:
        if isinstance(entry, ItemEntry):
            counts[entry.item.kind] += 1
        elif isinstance(entry, StoryEntry) and entry.story:
            counts["story"] += 1
        yield entry
