"""Sketches kept on disk, so that a second run of the recipe does not encode again."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from newsloom.records import Item
from newsloom.settings import StorySettings
from newsloom.stories.sketch import Sketch, Sketcher

DEFAULT_FILE = Path("scratch/sketches.msgpack")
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
