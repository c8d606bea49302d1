"""Sketches kept on disk, so that a second run of the recipe does not encode again."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

import newsloom
from newsloom.identity import digest
from newsloom.records import Item
from newsloom.settings import StorySettings
from newsloom.stories.sketch import Sketch, Sketcher

# The name changes with the code that makes sketches, so that stale ones are never used.
_PACKAGE = Path(newsloom.__file__).parent
_SOURCES = [
    *sorted(_PACKAGE.glob("text/*.py")),
    _PACKAGE / "stories/sketch.py",
    _PACKAGE / "stories/wording.py",
]
DEFAULT_FILE = Path(f"scratch/sketches-{digest(*(p.read_text() for p in _SOURCES))}.msgpack")
_BATCH = 1024


class SketchCache:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._sketcher = Sketcher(StorySettings())
        self._sketches: dict[str, Sketch] = {}
        if file.exists():
            self._sketches = msgspec.msgpack.decode(file.read_bytes(), type=dict[str, Sketch])

    def fill(self, items: Sequence[Item]) -> None:
        missing = list({item.id: item for item in items if item.id not in self._sketches}.values())
        for start in range(0, len(missing), _BATCH):
            batch = self._sketcher.sketch(missing[start : start + _BATCH])
            self._sketches |= {sketch.item: sketch for sketch in batch}
        if missing:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_bytes(msgspec.msgpack.encode(self._sketches))

    def __getitem__(self, item: Item) -> Sketch:
        return self._sketches[item.id]
